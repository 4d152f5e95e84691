import { callersOf } from "../../evidence/queries/callers.js";
import { callPath, callsFrom } from "../../evidence/queries/calls.js";
import { impactOf } from "../../evidence/queries/impact.js";
import { renderCallers, renderCalls, renderImpact, renderPath } from "../../evidence/render/calls.js";
import type { Handler } from "../handler.js";
import { answered } from "./outcome.js";

export const callersCommand: Handler<"code callers"> = async (project, input) =>
  answered(await callersOf(project, input.symbol, input), renderCallers);

export const callsCommand: Handler<"code calls"> = async (project, input) =>
  answered(await callsFrom(project, input.symbol, input), renderCalls);

export const pathCommand: Handler<"code path"> = async (project, input) =>
  answered(await callPath(project, input.from, input.to, input), renderPath);

export const impactCommand: Handler<"code impact"> = async (project, input) =>
  answered(await impactOf(project, input.target, input), renderImpact);
