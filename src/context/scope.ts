import { unique } from "../platform/order.js";
import type { FactScope } from "./model.js";

/** Whether a fact holds for some files or symbols, and not for all that its doc covers. */
export function isScoped({ appliesTo = [], symbols = [] }: Partial<FactScope>): boolean {
  return appliesTo.length + symbols.length > 0;
}

/** The scope's own keys, out of anything that has them. */
export function scopeOf({ appliesTo = [], symbols = [], when, source }: Partial<FactScope>): FactScope {
  return { appliesTo, symbols, when, source };
}

/** A symbol without the brackets of a call, and with `.` between its parts. */
export function normaliseSymbol(typed: string): string {
  return typed
    .trim()
    .replace(/\(.*\)$/, "")
    .replace(/::|(?<=[^.])#/g, ".");
}

/** The parts of a scope that say something, so that a change with none stores no empty lists. */
export function givenScope(scope: Partial<FactScope>): Partial<FactScope> {
  return Object.fromEntries(
    Object.entries(scopeOf(scope)).filter(([, value]) => (value as string | undefined)?.length),
  );
}

/** The scope that holds wherever either does. */
export function widened(known: FactScope, more: Partial<FactScope>): FactScope {
  const both = (key: "appliesTo" | "symbols"): string[] =>
    isScoped(known) && isScoped(more) ? unique([...known[key], ...(more[key] ?? [])]) : [];
  const either = (key: "when" | "source"): string | undefined =>
    unique([...(known[key]?.split("; ") ?? []), ...(more[key]?.split("; ") ?? [])]).join("; ") || undefined;
  return { appliesTo: both("appliesTo"), symbols: both("symbols"), when: either("when"), source: either("source") };
}

/** A scope in a few words, for a reviewer. */
export function scopeWords({ appliesTo = [], symbols = [], when }: Partial<FactScope>): string {
  const places = [...symbols, ...appliesTo].join(", ");
  const parts = [places && `for ${places}`, when && `when ${when}`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join("; ")})` : "";
}
