// The status that a decision gives in its text, as records written by hand or by adr-tools do.
import { bare, knownStatus, latestStatus, NO_LONGER_IN_FORCE, REMARK } from "../decision-status.js";

const FENCED = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm;
/** `Status: X`, `**Status** X`, or "Status" alone on a line. An indented line is code, or speaks of something else. */
const LABEL = /^(?! {4})[-*_#> ]{0,7}(?:status|状态)(?:[*_ ]{0,3}[:：]|\*\*|[*_ ]{1,2} |[*_ ]{0,3}$)(.*)/im;
const AFTER_A_STATUS = /^(?:$| ?[\d(.,]| (?:by|in|on|with)\b)/i;
const LONGEST_READ = 300;

const wordsOf = (line: string): string => bare(line.slice(0, LONGEST_READ));

/** "Superseded by 7" and "Deprecated: use 7", but not "Rejected options follow" or "Rejected: a cron job". */
function isOnlyAStatus(words: string): boolean {
  const status = knownStatus(words);
  if (!status) return false;
  const rest = words.slice(words.indexOf(status) + status.length);
  return AFTER_A_STATUS.test(rest) || (NO_LONGER_IN_FORCE.test(words) && /^ ?[:–—-]/.test(rest));
}

/** The first line of a section, and the statuses that were added below it before any prose. */
function statusLines(section: string): string[] {
  const unindented = section.split("\n").filter((line) => !/^(?: {4}|\t)/.test(line));
  const [first = "", ...below] = unindented.map(wordsOf).filter(Boolean);
  const end = below.findIndex((words) => !isOnlyAStatus(words) && !REMARK.test(words));
  return [first, ...below.slice(0, end < 0 ? undefined : end)];
}

/** The status, without the words after it. */
export function statusIn(text: string): string | undefined {
  const prose = text.replace(FENCED, "");
  const label = LABEL.exec(prose);
  if (!label) return undefined;
  const [all, beside = ""] = label;
  const [section = ""] = prose.slice(label.index + all.length).split(/^#+ /m, 1);
  const latest = /\p{L}/u.test(beside) ? wordsOf(beside) : (latestStatus(statusLines(section)) ?? "");
  return knownStatus(latest) ?? /^\p{L}+/u.exec(latest)?.[0];
}
