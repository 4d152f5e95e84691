import { asCmapError, type Diagnostic } from "../../platform/errors.js";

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

/** The results of one check. A check that cannot finish is a finding too, and the others still run. */
export async function runCheck(
  area: string,
  check: () => CheckResult[] | Promise<CheckResult[]>,
): Promise<ReportLine[]> {
  try {
    return (await check()).map((result) => ({ ...result, area }));
  } catch (error) {
    return [{ ...asCmapError(error).toJSON(), level: "error", area }];
  }
}
