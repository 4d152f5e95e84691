import { gitPrefix } from "../../platform/git.js";
import type { Project } from "../../platform/project.js";
import { oneLine } from "../../platform/text.js";
import { markdownReport, summary, textReport } from "../../verify/report.js";
import { verify, type VerifyReport } from "../../verify/verify.js";
import type { Outcome } from "../command.js";
import type { Handler, Inputs } from "../handler.js";

type Flags = Pick<Inputs["drift"], "format" | "ci" | "rules">;

async function render({ root }: Project, report: VerifyReport, { format, ci, rules }: Flags): Promise<string> {
  if (format === "markdown") return markdownReport(report, rules ? "cmap drift --rules" : "cmap verify");
  if (format !== "github" && format !== "sarif") return textReport(report, ci);
  const { githubAnnotations, sarifLog } = await import("../../verify/ci-formats.js");
  const prefix = gitPrefix(root) ?? "";
  if (format === "sarif") return JSON.stringify(sarifLog(report, prefix), null, 2);
  return [...githubAnnotations(report, prefix), ...(report.notes ?? []).map(oneLine), summary(report)].join("\n");
}

async function outcomeOf(project: Project, report: VerifyReport, flags: Flags): Promise<Outcome> {
  return { data: report, text: await render(project, report, flags), isCheck: true, exitCode: report.passed ? 0 : 1 };
}

export const verifyCommand: Handler<"verify"> = async (project, flags) =>
  outcomeOf(project, await verify(project, flags), flags);

export const driftCommand: Handler<"drift"> = async (project, flags) => {
  if (!flags.rules) return verifyCommand(project, { ...flags, drift: true });
  const { checkRuleFiles } = await import("../../adoption/stale-rules/check.js");
  return outcomeOf(project, await checkRuleFiles(project, flags), flags);
};

export const checkCommand: Handler<"drift check"> = async (project, flags) =>
  outcomeOf(project, await verify(project, { ...flags, drift: true, modules: flags.module }), flags);
