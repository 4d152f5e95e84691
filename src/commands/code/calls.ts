import { callersOf } from "../../evidence/queries/callers.js";
import { callPath, callsFrom } from "../../evidence/queries/calls.js";
import { impactOf } from "../../evidence/queries/impact.js";
import { renderCallers, renderCalls, renderImpact, renderPath } from "../../evidence/render/calls.js";
import type { Handler } from "../handler.js";
import { queryOutcome } from "./outcome.js";

export const callersCommand: Handler<"code callers"> = async (project, input) =>
  queryOutcome(await callersOf(project, input.symbol, input), renderCallers);

export const callsCommand: Handler<"code calls"> = async (project, input) =>
  queryOutcome(await callsFrom(project, input.symbol, input), renderCalls);

export const pathCommand: Handler<"code path"> = async (project, input) =>
  queryOutcome(await callPath(project, input.from, input.to, input), renderPath);

export const impactCommand: Handler<"code impact"> = async (project, input) =>
  queryOutcome(await impactOf(project, input.target, input), renderImpact);
