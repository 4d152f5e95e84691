// A parser's time and memory follow the markup in a text, not its bytes: 2 MB of `- a` lines would fill the heap.
import { CmapError } from "../../platform/errors.js";
import { lineAt } from "../../platform/text.js";

/** The most line ends and markup characters in a file, and in one paragraph, quote, list item or table row. */
export const MARK_LIMITS = { file: 100_000, block: 5_000 } as const;

export function tooDense(what: keyof typeof MARK_LIMITS, path: string, line: number): CmapError {
  const limit = MARK_LIMITS[what].toLocaleString("en");
  const message = `This ${what} is over the limit of ${limit} line ends and markup characters.`;
  return new CmapError({ code: "too-large", message, path, line, fix: "Shorten or split it." });
}

/** The offset of each match of `marks`. Refuses a text with more than a file may hold. */
export function marksIn(text: string, marks: RegExp, path: string): number[] {
  const offsets: number[] = [];
  for (const { index } of text.matchAll(marks))
    if (offsets.push(index) > MARK_LIMITS.file) throw tooDense("file", path, lineAt(text, index));
  return offsets;
}
