import { markdownReport, textReport } from "../health/report.js";
import { verify, type VerifyOptions } from "../health/verify.js";
import type { Project } from "../platform/project.js";
import type { Input, Outcome } from "./command.js";

export async function verifyCommand(
  project: Project,
  flags: Input<VerifyOptions & { ci?: boolean }>,
): Promise<Outcome> {
  const report = await verify(project, flags);
  const text = flags.format === "markdown" ? markdownReport(report) : textReport(report, flags.ci);
  return { data: report, text, exitCode: report.passed ? 0 : 1 };
}
