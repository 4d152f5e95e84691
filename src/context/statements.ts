import type { Context, Place } from "./model.js";

/** Anything that has an id which `why` and `search` show. */
export interface Statement extends Place {
  id: string;
  kind: "constraint" | "trap" | "verify" | "decision";
  text: string;
  endLine: number;
  /** None for the whole project. */
  modules: string[];
}

/** The constraints, traps and verify commands, and the decisions in force. */
export function statementsOf(context: Context): Statement[] {
  const facts = [context, ...context.modules].flatMap(({ constraints, traps }) => [...constraints, ...traps]);
  const commands = [...context.requiredCommands, ...context.modules.flatMap((doc) => doc.verifyCommands)];
  const listed = [...facts, ...commands.map((one) => ({ ...one, kind: "verify" as const, text: one.command }))];
  return [
    ...listed.map((one) => ({ ...one, modules: one.module === undefined ? [] : [one.module] })),
    ...context.decisions
      .filter(({ active }) => active)
      .map((one) => ({ ...one, kind: "decision" as const, text: `${one.title} ${one.text}`.trim() })),
  ];
}
