import { codeSpan, escapeBlock, listItem, tableCell } from "../context/syntax/escape.js";
import { describeExports } from "../drift/export-changes.js";
import { describe } from "../platform/errors.js";
import { someOf } from "../platform/lists.js";
import { plural } from "../platform/text.js";
import type { Issue, VerifyReport } from "./verify.js";

export function summary({ passed, issues, ok, coverage }: VerifyReport): string {
  if (ok.length + issues.length === 0) return "Nothing was checked.";
  const errors = issues.filter(({ level }) => level === "error").length;
  const counts = `${plural(errors, "error")}, ${plural(issues.length - errors, "warning")}, ${plural(ok.length, "check")} clean`;
  const owned = coverage
    ? ` ${coverage.owned} of ${coverage.files} source files have an owner (${coverage.percent}%).`
    : "";
  const strict = !passed && errors === 0 ? " Under --strict, a changed fact fails." : "";
  return `${passed ? "Passed" : "Failed"}: ${counts}.${strict}${owned}`;
}

/** What is only listed: touched code, changed exports, and modules that nothing watches. */
function listings(
  { drift = [], unwatched, notes = [] }: VerifyReport,
  name = (text: string): string => text,
): string[] {
  const touched = drift
    .filter((module) => module.touched.length > 0)
    .map(({ id, touched: files }) => `Code of ${name(id)} touched since its review: ${someOf(files.map(name), 3)}`);
  const exported = drift.flatMap(({ id, exports }) =>
    exports ? `Exports of ${name(id)}: ${describeExports(exports).join("; ")}` : [],
  );
  const mark = (id = ""): string => name(`cmap freshness mark-reviewed --module ${id}`);
  const unrecorded = drift
    .filter((module) => module.unrecorded.length > 0)
    .map(
      ({ id, unrecorded: words }) =>
        `Named in ${name(id)}, and not watched yet: ${someOf(words.map(name), 3)}. Run: ${mark(id)}`,
    );
  const never = `Nothing watches ${someOf(unwatched.map(name), 12)} yet. Read a doc, then run: ${mark(unwatched[0])}`;
  return [...touched, ...exported, ...unrecorded, ...(unwatched.length > 0 ? [never] : []), ...notes];
}

function label({ level, grade }: Issue): string {
  return grade ? `${level} (${grade})` : level;
}

/** With `everything`, the clean checks are listed too. */
export function textReport(report: VerifyReport, everything = false): string {
  const clean = everything ? report.ok.map((line) => `ok ${line}`) : [];
  return [
    ...clean,
    ...report.issues.map((issue) => `${label(issue)} [${issue.code}] ${describe(issue)}`),
    ...listings(report),
    summary(report),
  ].join("\n");
}

export function markdownReport(report: VerifyReport, command: string): string {
  const rows = report.issues.map((issue) => {
    const { code, path = "", line, message, fix } = issue;
    const cells = [
      label(issue),
      codeSpan(code),
      codeSpan(line === undefined ? path : `${path}:${line}`),
      escapeBlock(message),
      escapeBlock(fix ?? ""),
    ];
    return `| ${cells.map(tableCell).join(" | ")} |`;
  });
  const table =
    rows.length > 0 ? ["", "| Level | Code | Where | Finding | Fix |", "| --- | --- | --- | --- | --- |", ...rows] : [];
  const clean = report.ok.length > 0 ? ["", "## Clean", "", ...report.ok.map((line) => listItem(line))] : [];
  const notes = listings(report, codeSpan).map((line) => listItem(line));
  const listed = notes.length > 0 ? ["", "## Notes", "", ...notes] : [];
  return [`# ${command}`, "", summary(report), ...table, ...listed, ...clean].join("\n");
}
