import type { Bounded } from "../../evidence/queries/answer.js";
import { callersOf, type CallOptions, type SymbolOptions } from "../../evidence/queries/callers.js";
import { callPath, callsFrom } from "../../evidence/queries/calls.js";
import { impactOf } from "../../evidence/queries/impact.js";
import { renderCallers, renderCalls, renderImpact, renderPath } from "../../evidence/render/calls.js";
import type { Handler } from "../command.js";
import { answered } from "./outcome.js";

export const callersCommand: Handler<CallOptions & { symbol: string }> = async (project, input) =>
  answered(await callersOf(project, input.symbol, input), renderCallers);

export const callsCommand: Handler<CallOptions & { symbol: string }> = async (project, input) =>
  answered(await callsFrom(project, input.symbol, input), renderCalls);

export const pathCommand: Handler<Bounded & { from: string; to: string }> = async (project, input) =>
  answered(await callPath(project, input.from, input.to, input), renderPath);

export const impactCommand: Handler<SymbolOptions & { target: string }> = async (project, input) =>
  answered(await impactOf(project, input.target, input), renderImpact);
