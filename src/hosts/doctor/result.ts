import type { Diagnostic } from "../../platform/errors.js";

/** One line of the report. */
export interface ReportLine extends Diagnostic {
  level: "ok" | "warning" | "error";
  /** What it is about: the context, the index or a host. */
  area: string;
}

export type CheckResult = Omit<ReportLine, "area">;

export function ok(message: string): CheckResult {
  return { level: "ok", code: "ok", message };
}

export function warning(code: string, path: string | undefined, message: string, fix: string): CheckResult {
  return { level: "warning", code, message, path, fix };
}
