import { maskInFile, secretsInFile } from "../../platform/secrets/in-file.js";
import { isWithin } from "../../platform/paths.js";
import { PATHS, trustOf } from "../layout.js";

/** Whether a file of the memory is committed and holds words of its own. The graph only repeats the docs. */
export function sharesText(path: string): boolean {
  return !["generated", "projection", undefined].includes(trustOf(path));
}

/** A review record is left out: it is compared with the code that it was made from, which git has already. */
export function masksNewText(path: string): boolean {
  return sharesText(path) && !isWithin(path, PATHS.reviews);
}

/**
 * `text` with the secrets masked that it would add to a file that now holds `own`. A line that stands there or in one
 * of the `others` already is a person's, which an edit must not change: `verify` names those.
 */
export function withoutNewSecrets(path: string, text: string, own: string, others: () => string[]): string {
  const kept = own.endsWith("\n") && text.startsWith(own) ? own : "";
  const rest = text.slice(kept.length);
  const secrets = secretsInFile(rest, path);
  if (secrets.length === 0) return text;
  const known = new Set([kept ? "" : own, ...others()].flatMap((earlier) => earlier.split("\n")));
  const fresh = secrets.filter(({ start, end }) => {
    const lineEnd = rest.indexOf("\n", end);
    const lines = rest.slice(rest.lastIndexOf("\n", start) + 1, lineEnd < 0 ? undefined : lineEnd);
    return !lines.split("\n").every((line) => known.has(line));
  });
  return kept + maskInFile(rest, fresh);
}
