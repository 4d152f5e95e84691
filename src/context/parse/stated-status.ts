// The status that a decision gives in its text, as records written by hand or by adr-tools do.
import { bare, IN_FORCE, NOT_IN_FORCE } from "../decision-status.js";

const FENCED = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm;
/** `Status: X`, `**Status** X`, or "Status" alone on a line. An indented line is code, or speaks of something else. */
const LABEL = /^(?! {4})[-*_#> ]{0,7}(?:status|状态)(?:[*_ ]{0,3}[:：]|\*\*|[*_ ]{1,2} |[*_ ]{0,3}$)(.*)/im;
/** "Superseded by 7" and "Accepted 2024-05-01", but not "Rejected options follow". */
const ONLY_A_STATUS = /^\p{L}+(?:$| ?[\d(.,]| (?:by|in|on|with)\b)/iu;
const LONGEST_READ = 300;

const wordsOf = (line: string): string => bare(line.slice(0, LONGEST_READ));
const knownStatus = (words: string): string | undefined => NOT_IN_FORCE.exec(words)?.[1] ?? IN_FORCE.exec(words)?.[0];

/** The status, without the words after it. In a section, a later one is often added below the first. */
export function statusIn(text: string): string | undefined {
  const prose = text.replace(FENCED, "");
  const label = LABEL.exec(prose);
  if (!label) return undefined;
  const [section = ""] = prose.slice(label.index + label[0].length).split(/^#+ /m, 1);
  const beside = wordsOf(label[1] ?? "");
  const [first = "", ...below] = beside ? [beside] : section.split("\n").map(wordsOf).filter(Boolean);
  const end = below.findIndex((words) => !ONLY_A_STATUS.test(words) || !knownStatus(words));
  const latest = below.slice(0, end < 0 ? undefined : end).at(-1) ?? first;
  return knownStatus(latest) ?? /^\p{L}+/u.exec(latest)?.[0];
}
