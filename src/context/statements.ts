import { uniqueBy } from "../platform/order.js";
import type { Context, Place, Fact, FactScope, VerifyCommand } from "./model.js";

/** Anything that has an id which `why` and `search` show. */
export interface Statement
  extends Place, Partial<Pick<Fact, keyof FactScope | "formerId" | "leadIn" | "leadInParagraph">> {
  id: string;
  kind: "constraint" | "trap" | "verify" | "decision";
  text: string;
  endLine: number;
  /** None for the whole project. */
  modules: string[];
}

/** The constraints and traps of the project and of every module. */
export function allFacts(context: Context): Fact[] {
  return [context, ...context.modules].flatMap(({ constraints, traps }) => [...constraints, ...traps]);
}

/** The project's required commands, and every module's verify commands. */
export function allCommands(context: Context): VerifyCommand[] {
  return [...context.requiredCommands, ...context.modules.flatMap((doc) => doc.verifyCommands)];
}

/** The constraints, traps and verify commands, and the decisions in force. */
export function statementsOf(context: Context): Statement[] {
  const commands = allCommands(context).map((one) => ({ ...one, kind: "verify" as const, text: one.command }));
  const listed = [...allFacts(context), ...commands];
  return [
    ...listed.map((one) => ({ ...one, modules: one.module === undefined ? [] : [one.module] })),
    ...context.decisions
      .filter(({ active }) => active)
      .map((one) => ({ ...one, kind: "decision" as const, text: `${one.title} ${one.text}`.trim() })),
  ];
}

/** The statements that have an id, or else had it in cmap 0.3, to which a lead-in was a fact of its own. */
export function statementsCalled(all: Statement[], id: string): Statement[] {
  const current = all.filter((one) => one.id === id);
  if (current.length > 0) return current;
  const former = all.flatMap(({ leadInParagraph, ...one }): Statement[] => {
    if (one.formerId === id) return [{ ...one, leadInParagraph }];
    const { kind, path, modules } = one;
    return leadInParagraph?.id === id ? [{ ...leadInParagraph, kind, path, modules }] : [];
  });
  return uniqueBy(former, ({ path, line }) => `${path} ${line}`);
}

/** What cmap 0.3 showed under a fact's former id had no lead-in, and nor has a correction that goes by that id. */
export function withLeadIn({ id, leadIn = "" }: Statement, calledBy: string, correction: string): string {
  return id === calledBy || correction.startsWith(leadIn) ? correction : leadIn + correction;
}
