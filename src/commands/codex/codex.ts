import { codexFinish, codexGuard, codexHandoff, codexStart } from "../../hosts/codex.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { plural } from "../../platform/text.js";
import { textReport } from "../../verify/report.js";
import type { Handler } from "../handler.js";
import { listed } from "../outcome.js";
import { textFrom } from "../text-input.js";

export const startCommand: Handler<"codex start"> = async (project, flags) => {
  const result = await codexStart(project, textFrom(flags.task), flags);
  const wrote = result.written.map((path) => `Wrote ${path}`);
  const next = 'When done: cmap codex finish --task "…" --verified "…"';
  return { data: result, text: [result.text, ...wrote, next].join("\n") };
};

export const finishCommand: Handler<"codex finish"> = async (project, flags) => {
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
  return { data: result, text: lines.join("\n"), isCheck: true };
};

export const guardCommand: Handler<"codex guard"> = async (project, flags) => {
  const report = await codexGuard(project, flags);
  const text = `${textReport(report, flags.verbose)}\nInbox: ${plural(report.waiting, "candidate")} waiting.`;
  return { data: report, text, isCheck: true, exitCode: report.passed ? 0 : 1 };
};

export const handoffCommand: Handler<"codex handoff"> = async (project) => {
  const result = await codexHandoff(project);
  return { data: result, text: `${result.text}\nWrote ${result.path}` };
};
