// A parser's time and memory follow the markup in a text, not its bytes: 2 MB of `- a` lines would fill the heap.
import type { Construct, Extension } from "micromark-util-types";
import { CmapError } from "../../platform/errors.js";
import { LIMITS } from "../../platform/limits.js";
import { lineAt } from "../../platform/text.js";

export const MARKDOWN_MARKS = /\n|\r(?!\n)|[|[\]*_<>\\&`]|(?:[-+]|\d[.)])[ \t]/g;
export const YAML_MARKS = /[\n,:[{]|[-?] /g;
const DEFINITION = /^\[[^[\]\\\s][^[\]\\]{0,900}\]:[ \t]*(<[^<>\\]*>|[^\s<()\p{Cc}]+)([ \t]+"[^"\\]*")?$/u;
const UNIT = "line ends and markup characters";

function tooDense(what: string, limit: number, path: string, line: number, unit = UNIT): CmapError {
  const message = `This ${what} is over the limit of ${limit.toLocaleString("en")} ${unit}.`;
  return new CmapError({ code: "too-large", message, path, line, fix: "Shorten or split it." });
}

export function refuseDenseFile(text: string, marks: RegExp, path: string): void {
  let count = 0;
  for (const { index } of text.matchAll(marks))
    if (++count > LIMITS.fileMarks) throw tooDense("file", LIMITS.fileMarks, path, lineAt(text, index));
}

/** gray-matter takes quadratic time on blank lines. */
export function refuseBlankFrontMatter(source: string, path: string, line: number): void {
  const blankLines = source.split("\n---", 1)[0]?.match(/^(?!.*\S)/gm)?.length ?? 0;
  if (blankLines > LIMITS.blockMarks) throw tooDense("front matter", LIMITS.blockMarks, path, line, "blank lines");
}

/**
 * micromark takes quadratic time within one paragraph or table row, and only it knows where those begin. It tries a
 * `flowInitial` construct at the start of each, and a `document` construct on every line outside fences and HTML.
 * These two never match; they count, and stop the parse at the limit.
 */
export function blockLimit(text: string, path: string): Extension {
  const restOfLine = /[^\r\n]*/y;
  let marks = 0;
  let counted = 0;
  const counter = (startsBlock: boolean): Construct => ({
    tokenize(_effects, _ok, nok) {
      const { line, offset } = this.now();
      if (!startsBlock && line === counted) return nok;
      restOfLine.lastIndex = offset;
      const rest = restOfLine.exec(text)?.[0].trim();
      if (startsBlock) marks = 0;
      else counted = line;
      // Link definitions are cheap, and each is a block of its own, though micromark reads a run of them as one.
      if (rest && !(marks === 0 && DEFINITION.test(rest))) marks += 1 + (rest.match(MARKDOWN_MARKS)?.length ?? 0);
      if (marks > LIMITS.blockMarks) throw tooDense("block", LIMITS.blockMarks, path, line);
      return nok;
    },
  });
  return { flowInitial: { null: counter(true) }, document: { null: counter(false) } };
}
