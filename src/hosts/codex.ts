// The steps of a task as explicit commands, for a Codex whose hooks are off or not yet approved.
import { brief, type Brief } from "../briefing/brief.js";
import { finish, type Finish } from "../briefing/finish/finish.js";
import { pack } from "../briefing/pack.js";
import { PATHS } from "../context/layout.js";
import { requireContext } from "../context/read.js";
import { codeSpan } from "../context/syntax/escape.js";
import { transact } from "../context/writer/transact.js";
import { readHandoff } from "../handoff/read.js";
import { pendingFiles } from "../inbox/files.js";
import { readText } from "../platform/files.js";
import { changedFiles } from "../platform/git.js";
import { someOf } from "../platform/lists.js";
import type { Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { applyMapPatch } from "../review/patch/map-patch.js";
import { verify, type VerifyReport } from "../verify/verify.js";
import { openingText } from "./hooks/opening.js";
import { changesByModule } from "./hooks/stop.js";

export interface CodexFinish extends Finish {
  /** How many routine operations of the request were carried out. */
  applied: number;
  verify: VerifyReport;
}

const MOST_FILES = 10;

/** Writes each text that is given to `out/`, and gives the paths. */
async function writeOut(root: string, texts: Record<string, string | undefined>): Promise<string[]> {
  const files = Object.entries(texts).flatMap(([name, text]) => (text ? [{ path: `${PATHS.out}/${name}`, text }] : []));
  if (files.length > 0) await transact(root, {}, (draft) => files.forEach(({ path, text }) => draft.write(path, text)));
  return files.map(({ path }) => path);
}

export async function codexStart(
  project: Project,
  task: string,
  { writeBrief, writePack }: { writeBrief?: boolean; writePack?: boolean },
): Promise<Brief & { written: string[] }> {
  requireContext(project.root);
  const result = await brief(project, task);
  const written = await writeOut(project.root, {
    "brief.md": writeBrief ? result.text : undefined,
    "pack.md": writePack ? (await pack(project, task)).text : undefined,
  });
  return { ...result, written };
}

/** `finish --agent`, then with `applyRoutine` the request's checkpoint and evidence, then `verify`. */
export async function codexFinish(
  project: Project,
  { task, verified, applyRoutine }: { task: string; verified?: string; applyRoutine?: boolean },
): Promise<CodexFinish> {
  const result = await finish(project, { task, verified, agent: true, announce: () => undefined });
  const request = applyRoutine ? readText(`${project.root}/${result.request}`) : undefined;
  const applied = request ? (await applyMapPatch(project, request, { applyRoutine, path: result.request })).applied : 0;
  return { ...result, applied, verify: await verify(project, { drift: true }) };
}

export async function codexGuard(
  project: Project,
  { changed }: { changed?: boolean },
): Promise<VerifyReport & { waiting: number }> {
  const report = await verify(project, { changed, drift: true, stale: true, freshness: true });
  return { ...report, waiting: pendingFiles(project.root).length };
}

/** A page from which a new session can go on: the checkpoint, the project's facts and the uncommitted work. */
export async function codexHandoff(project: Project): Promise<{ path?: string; text: string }> {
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
  return { path: (await writeOut(root, { "codex-handoff.md": text }))[0], text };
}
