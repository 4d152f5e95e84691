import { codeSpan, escapeBlock, tableCell } from "../context/syntax/escape.js";
import { describe } from "../platform/errors.js";
import { plural } from "../platform/text.js";
import type { VerifyReport } from "./verify.js";

function summary({ passed, issues, ok, coverage }: VerifyReport): string {
  const errors = issues.filter(({ level }) => level === "error").length;
  const counts = `${plural(errors, "error")}, ${plural(issues.length - errors, "warning")}, ${plural(ok.length, "check")} clean`;
  const owned = coverage
    ? ` ${coverage.owned} of ${coverage.files} source files have an owner (${coverage.percent}%).`
    : "";
  return `${passed ? "Passed" : "Failed"}: ${counts}.${owned}`;
}

/** With `everything`, the clean checks are listed too. */
export function textReport(report: VerifyReport, everything = false): string {
  const clean = everything ? report.ok.map((line) => `ok ${line}`) : [];
  return [
    ...clean,
    ...report.issues.map((issue) => `${issue.level} [${issue.code}] ${describe(issue)}`),
    summary(report),
  ].join("\n");
}

export function markdownReport(report: VerifyReport): string {
  const rows = report.issues.map(({ level, code, path, line, message, fix }) => {
    const cells = [level, codeSpan(code), codeSpan(`${path}:${line}`), escapeBlock(message), escapeBlock(fix ?? "")];
    return `| ${cells.map(tableCell).join(" | ")} |`;
  });
  const table =
    rows.length > 0 ? ["", "| Level | Code | Where | Finding | Fix |", "| --- | --- | --- | --- | --- |", ...rows] : [];
  const clean = report.ok.length > 0 ? ["", "## Clean", "", ...report.ok.map((line) => `- ${line}`)] : [];
  return ["# cmap verify", "", summary(report), ...table, ...clean].join("\n");
}
