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
