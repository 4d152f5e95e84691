import { codexFinish, codexGuard, codexHandoff, codexStart } from "../../hosts/codex.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import { textReport } from "../../verify/report.js";
import type { Outcome } from "../command.js";
import { listed, warned } from "../outcome.js";
import { textFrom } from "../text-input.js";

export async function startCommand(
  project: Project,
  flags: { task: string[]; writeBrief?: boolean; writePack?: boolean },
): Promise<Outcome> {
  const result = await codexStart(project, textFrom(flags.task), flags);
  const wrote = result.written.map((path) => `Wrote ${path}`);
  const next = 'When done: cmap codex finish --task "…" --verified "…"';
  return { data: result, text: [result.text, ...wrote, next].join("\n"), notes: warned(result.warnings) };
}

export async function finishCommand(
  project: Project,
  flags: { task: string; verified?: string; applyRoutine?: boolean; verbose?: boolean; maxFiles: number },
): Promise<Outcome> {
  const result = await codexFinish(project, flags);
  const { changedFiles, modules, unowned, request } = result;
  const some = (files: string[]): string => someOf(files, flags.verbose ? Infinity : flags.maxFiles);
  const lines = [
    `${plural(changedFiles.length, "file")} changed, in ${plural(modules.length, "module")}.`,
    ...listed(
      "Check that these docs still hold",
      modules.map(({ docPath, files }) => `${docPath}: ${some(files)}`),
    ),
    ...(unowned.length > 0 ? [`No module owns: ${some(unowned)}`] : []),
    ...listed("Checks", unique([...result.verifyCommands, ...result.requiredCommands])),
    `Wrote ${request}`,
    flags.applyRoutine
      ? `Applied ${plural(result.applied, "routine operation")} from it.`
      : `Complete its patch, then: cmap update --agent --from ${request} --apply-routine`,
    textReport(result.verify, flags.verbose),
  ];
  return { data: result, text: lines.join("\n"), notes: warned(result.warnings) };
}

export async function guardCommand(
  project: Project,
  flags: { changed?: boolean; verbose?: boolean },
): Promise<Outcome> {
  const report = await codexGuard(project, flags);
  const text = `${textReport(report, flags.verbose)}\nInbox: ${plural(report.waiting, "candidate")} waiting.`;
  return { data: report, text, exitCode: report.passed ? 0 : 1 };
}

export async function handoffCommand(project: Project): Promise<Outcome> {
  const result = await codexHandoff(project);
  return { data: result, text: `${result.text}\nWrote ${result.path}` };
}
