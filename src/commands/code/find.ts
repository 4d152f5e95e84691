import { findSymbols } from "../../evidence/queries/find.js";
import { renderFind } from "../../evidence/render/symbols.js";
import type { Handler } from "../handler.js";
import { queryOutcome } from "./outcome.js";

export const findCommand: Handler<"code find"> = async (project, input) =>
  queryOutcome(await findSymbols(project, input.name, input), renderFind);
