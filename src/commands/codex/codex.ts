// The steps of a task as explicit commands, for a Codex whose hooks are off or not yet approved.
import { brief } from "../../briefing/brief.js";
import { finish } from "../../briefing/finish/finish.js";
import { pack } from "../../briefing/pack.js";
import { PATHS } from "../../context/layout.js";
import { requireContext } from "../../context/read.js";
import { codeSpan } from "../../context/syntax/escape.js";
import { transact } from "../../context/writer/transact.js";
import { readHandoff } from "../../handoff/read.js";
import { openingText } from "../../hosts/hooks/opening.js";
import { changesByModule } from "../../hosts/hooks/stop.js";
import { isHostFile } from "../../hosts/install/written-paths.js";
import { pendingFiles } from "../../inbox/files.js";
import { readText } from "../../platform/files.js";
import { changedFiles } from "../../platform/git.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { redact } from "../../platform/redact.js";
import { plural } from "../../platform/text.js";
import { applyMapPatch } from "../../review/patch/map-patch.js";
import { textReport } from "../../verify/report.js";
import { verify } from "../../verify/verify.js";
import type { Handler } from "../handler.js";
import { listed } from "../outcome.js";
import { textFrom } from "../text-input.js";

const MOST_FILES = 10;

/** Writes each text that is given to `out/`, and gives the paths. */
async function writeOut(root: string, texts: Record<string, string | undefined>): Promise<string[]> {
  const files = Object.entries(texts).flatMap(([name, text]) => (text ? [{ path: `${PATHS.out}/${name}`, text }] : []));
  if (files.length > 0) await transact(root, {}, (draft) => files.forEach(({ path, text }) => draft.write(path, text)));
  return files.map(({ path }) => path);
}

export const startCommand: Handler<"codex start"> = async (project, flags) => {
  const task = textFrom(flags.task);
  requireContext(project.root);
  const result = await brief(project, task);
  const written = await writeOut(project.root, {
    "brief.md": flags.writeBrief ? result.text : undefined,
    "pack.md": flags.writePack ? (await pack(project, task)).text : undefined,
  });
  const wrote = written.map((path) => `Wrote ${path}`);
  const next = 'When done: cmap codex finish --task "…" --verified "…"';
  return { data: { ...result, written }, text: [result.text, ...wrote, next].join("\n") };
};

/** `finish --agent`, then with `--apply-routine` the request's checkpoint and evidence, then `verify`. */
export const finishCommand: Handler<"codex finish"> = async (project, flags) => {
  const { task, verified, applyRoutine } = flags;
  const result = await finish(project, { task, verified, agent: true, announce: () => undefined });
  const { modules, request } = result;
  const unowned = result.unowned.filter((file) => !isHostFile(file));
  const patch = applyRoutine ? readText(`${project.root}/${request}`) : undefined;
  const applied = patch ? (await applyMapPatch(project, patch, { applyRoutine, path: request })).applied : 0;
  const report = await verify(project, { drift: true });
  const some = (files: string[]): string => someOf(files, flags.verbose ? Infinity : flags.maxFiles);
  const lines = [
    `${plural(result.changedFiles.length, "file")} changed, in ${plural(modules.length, "module")}.`,
    ...listed("Check that these docs still hold", modules, ({ docPath, files }) => `${docPath}: ${some(files)}`),
    ...(unowned.length > 0 ? [`No module owns: ${some(unowned)}`] : []),
    ...listed("Checks", unique([...result.verifyCommands, ...result.requiredCommands])),
    `Wrote ${request}`,
    applyRoutine
      ? `Applied ${plural(applied, "routine operation")} from it.`
      : `Complete its patch, then: cmap update --agent --from ${request} --apply-routine`,
    textReport(report, flags.verbose),
  ];
  return { data: { ...result, applied, verify: report }, text: lines.join("\n"), isCheck: true };
};

export const guardCommand: Handler<"codex guard"> = async (project, flags) => {
  const report = await verify(project, { changed: flags.changed, drift: true, stale: true, freshness: true });
  const waiting = pendingFiles(project.root).length;
  const text = `${textReport(report, flags.verbose)}\nInbox: ${plural(waiting, "candidate")} waiting.`;
  return { data: { ...report, waiting }, text, isCheck: true, exitCode: report.passed ? 0 : 1 };
};

/** A page from which a new session can go on: the checkpoint, the project's facts and the uncommitted work. */
export const handoffCommand: Handler<"codex handoff"> = async (project) => {
  const { root } = project;
  requireContext(root);
  const changes = (await changesByModule(root, changedFiles(root) ?? [])).map(
    ({ module, files }) => `- ${module}: ${someOf(files.map(codeSpan), MOST_FILES)}`,
  );
  const next = (await readHandoff(project)).current
    ? 'Go on from the checkpoint, after: `cmap codex start "<its task>"`'
    : 'No checkpoint is open. Write one with: `cmap checkpoint write --task "…" --next "…"`';
  const parts = [
    (await openingText(project)).trimEnd() || "# Project memory (cmap)",
    changes.length > 0 && redact(["## Uncommitted changes", ...changes].join("\n")),
    `## Next\n${next}\n`,
  ];
  const text = parts.filter(Boolean).join("\n\n");
  const [path] = await writeOut(root, { "codex-handoff.md": text });
  return { data: { path, text }, text: `${text}\nWrote ${path}` };
};
