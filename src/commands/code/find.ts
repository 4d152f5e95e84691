import { findSymbols, type FindOptions } from "../../evidence/queries/find.js";
import { renderFind } from "../../evidence/render/symbols.js";
import type { Handler } from "../command.js";
import { answered } from "./outcome.js";

export const findCommand: Handler<FindOptions & { name: string }> = async (project, input) =>
  answered(await findSymbols(project, input.name, input), renderFind);
