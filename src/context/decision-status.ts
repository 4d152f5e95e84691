// The words in which decision records give their status. adr-tools spells one "superceded".
import { oneLine } from "../platform/text.js";

const NEVER_HELD =
  "proposed|draft|pending|postponed|deferred|on[ -]hold|(in|under)[ -]review|rejected|declined|withdrawn|abandoned|提议";
const NO_LONGER_HOLDS = "super[sc]eded|replaced|deprecated|obsolete|reverted|已?废弃|已?取代";

const opensWith = (words: string): RegExp => new RegExp(`^[^\\w\\u3040-\\u9fff]*(${words})`, "i");

/** Such a decision supersedes nothing. */
export const NEVER_IN_FORCE = opensWith(NEVER_HELD);
export const NOT_IN_FORCE = opensWith(`${NEVER_HELD}|${NO_LONGER_HOLDS}`);
export const NO_LONGER_IN_FORCE = opensWith(NO_LONGER_HOLDS);
export const IN_FORCE =
  /^(accepted|approved|adopted|active|agreed|decided|implemented|final|done|completed?|ratified|in (force|effect)|amended|akzeptiert|angenommen|entschieden|accept[ée]e?|approuvée?|aceptad[oa]|aprobad[oa]|aceit[oa]|aprovad[oa]|accettat[oa]|geaccepteerd|принято?|принята)(?![\p{L}?])|^(已?(接受|采纳|採納|通过|批准)|承認(?!待)|採用|採択|승인(?! ?대기)|채택)/iu;

/** What adr-tools and people add below a status without changing it. */
export const REMARK =
  /^(super[sc]edes|replaces|amend|clarifi|extend|relate|refine|see|depends|builds|date|deciders|author)/i;

/** The status that a line opens with, in force or not. */
export function knownStatus(line: string): string | undefined {
  return NOT_IN_FORCE.exec(line)?.[1] ?? IN_FORCE.exec(line)?.[0];
}

/** Of the lines that give a status, the one that counts: the last, except that nothing brings back what has ended. */
export function latestStatus(lines: string[]): string | undefined {
  return (
    lines.findLast((line) => NO_LONGER_IN_FORCE.test(line)) ?? lines.findLast((line) => !REMARK.test(line)) ?? lines[0]
  );
}

/** A line without its markup, what is struck out, and any date before its words. */
export function bare(line: string): string {
  return oneLine(line.replace(/~~[^~]*~~|<(s|del)>.*?<\/\1>|<[^>]*>|[*_`"']/g, "")).replace(/^[^\p{L}]+/u, "");
}
