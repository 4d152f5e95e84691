import { distance } from "fastest-levenshtein";
import { CmapError } from "./errors.js";

/** The known name that a mistyped one most likely meant. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase().slice(0, 200);
  let best: string | undefined;
  let bestCost = Math.max(2, Math.floor(wanted.length / 3)) + 1;
  for (const name of known) {
    const lower = name.toLowerCase();
    const edits = distance(wanted, lower);
    // A part of a name is likelier than two slips, and less likely than one.
    const cost = wanted.length >= 3 && lower.includes(wanted) ? Math.min(edits, 1.5) : edits;
    if (cost < bestCost && cost < wanted.length) [best, bestCost] = [name, cost];
  }
  return best;
}

/** ` Did you mean "x"?`, or nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const name = nearest(typed, known);
  return name === undefined ? "" : ` Did you mean "${name}"?`;
}

/** The error for a name that is not among the `known` ones, with the nearest of them. */
export function unknownName(code: string, lead: string, typed: string, known: readonly string[], fix?: string): Error {
  const message = `${lead} "${typed}".${didYouMean(typed, known)}`;
  return new CmapError({ code, message, fix: fix ?? `Use one of: ${known.join(", ")}` });
}
