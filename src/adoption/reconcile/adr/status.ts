// Whether a decision record is in force. A status that cannot be read counts against it.
import { bare, IN_FORCE, knownStatus, latestStatus, NOT_IN_FORCE, REMARK } from "../../../context/decision-status.js";
import { clip } from "../../../platform/text.js";
import type { ForeignDoc } from "../adapter.js";

const LABEL =
  "(?:(?:adr|decision|current)[ _-])?(?:status|state|statut|estado|stato|état|zustand|stav|tila|durum|статус|состояние|状态|狀態|状態|ステータス|상태)";
/** Said anywhere in a status, these outweigh an "accepted" beside them. */
const ENDED =
  /\b(super[sc]eded|replaced (by|with)|deprecated|obsoleted?|reverted|rejected|withdrawn|retired|no longer|ersetzt durch|abgelöst|veraltet|remplacée? par|reemplazad[oa]|sustituid[oa]|substituíd[oa])|废弃|被.*取代|廃止|заменен|устарел/i;

const cellsOf = (row: string): string[] => row.replace(/^\s*\||\|\s*$/g, "").split("|");

/** Each status that a record gives, in order: as a field, a row, a column, a badge, or the lines of a section. */
function statusesIn(text: string): string[] {
  // A record that is about statuses shows some as examples.
  const lines = text.replace(/<!--[^]*?-->|^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm, "").split("\n");
  const firstSection = endOf(lines, 0, /^#{2,} /);
  const secondSection = endOf(lines, firstSection + 1, /^#{2,} /);
  const isLabel = (text: string): boolean => new RegExp(`^${LABEL}\\s*[:：]?$`, "iu").test(bare(text));
  const field = new RegExp(`(?:^|[|·•,;] *)${LABEL}\\s*[:：|–—-]\\s*(.*\\p{L}.*)`, "iu");
  for (const [at, line] of lines.entries()) {
    const column =
      at < secondSection && /^[\s|:]*-[\s|:-]*$/.test(lines[at + 1] ?? "") && line.includes("|")
        ? cellsOf(line).findIndex(isLabel)
        : -1;
    const beside = bare(cellsOf(line)[column + 1] ?? "");
    if (column >= 0 && !knownStatus(beside))
      return lines.slice(at + 2, endOf(lines, at + 2, /^[^|]*$/)).map((row) => cellsOf(row)[column] ?? "");
    if (isLabel(line)) {
      const start = at + (/^[=-]+\s*$/.test(lines[at + 1] ?? "") ? 2 : 1);
      return lines.slice(start, endOf(lines, start, /^(#+ |[=-]{3,}\s*$)/));
    }
    const badge = at < firstSection ? /\/badge\/status-(\w+)/i.exec(line)?.[1] : undefined;
    const value = field.exec(bare(line))?.[1] ?? badge;
    if (value) return [value];
  }
  return [];
}

function endOf(lines: string[], start: number, end: RegExp): number {
  const at = lines.findIndex((line, index) => index >= start && end.test(line));
  return at < 0 ? lines.length : at;
}

/** A notice above the first section, in the front matter or in the path, such as "Superseded by 7". */
function noticeOf({ header, body, path }: ForeignDoc): string | undefined {
  const opening = body.split(/^#{2,} /m)[0] ?? "";
  const notice =
    /^((note|warning|important|caution|update)\W*)?((this|it)\b.{0,40}\b(is|was|been|now) (\w+ly |since )?)?/i;
  const lines = `${header}${opening}`.split("\n").map((line) => {
    const tag = /^# .*?(?:[[(]([^\])]+)[\])]|(~~))/.exec(line);
    return tag?.[2]
      ? "withdrawn"
      : bare(tag?.[1] ?? (line.startsWith("# ") ? "" : line.replace(/_(?=by)|-(?=by)/i, " ")));
  });
  const isBlank = /:\s*(|-|—|n\/a|none|null|false|~|\[\])$/i;
  const said = lines.find((line) => {
    const rest = line.replace(notice, "");
    return !isBlank.test(line) && (ENDED.exec(rest)?.index === 0 || (NOT_IN_FORCE.test(rest) && !rest.includes(" ")));
  });
  return (
    said ??
    path
      .split("/")
      .slice(0, -1)
      .find((folder) => /^(archived?|super[sc]eded|rejected|deprecated|obsolete|proposed|drafts?)$/i.test(folder))
  );
}

/** The latest of the statuses, unless that says the record is in force. */
function objectionIn(written: string[]): string | undefined {
  const statuses = written.filter((line) => !/^\W*\[ \]/.test(line)).map((line) => bare(line.replace(/\[x\]/i, "")));
  // A short line with a link may be a status, in any language.
  const given = statuses.filter(
    (line) =>
      knownStatus(line) !== undefined ||
      (!REMARK.test(line) && (ENDED.test(line) || /^(\S+ ){1,3}\[.*\)\.?$/.test(line))),
  );
  const latest = latestStatus(given);
  const own = latest?.replace(/\b(super[sc]edes|replaces|amends)\b.*/i, "") ?? "";
  return IN_FORCE.test(own) && !ENDED.test(own) ? undefined : (latest ?? statuses.find(Boolean) ?? "");
}

/** Why a record is not taken as in force, if it is not. One with no status is in force if it states a decision. */
export function whyNotInForce(doc: ForeignDoc, statesDecision: boolean): string | undefined {
  const given = [doc.header, doc.body].map(statusesIn).filter((statuses) => statuses.length > 0);
  const objection = noticeOf(doc) ?? given.map(objectionIn).find((words) => words !== undefined);
  if (objection) return `its status is "${clip(objection.replace(/\]\([^)]*\)|[[\]]|\s*\|$/g, ""), 80)}"`;
  return objection === undefined && (given.length > 0 || statesDecision) ? undefined : "no status was found";
}
