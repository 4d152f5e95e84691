// A change is staged in full, then a journal is renamed into place, then each staged file is. Before the
// journal exists the change is absent; once it does, whoever comes next completes it.
import fs from "node:fs";
import path from "node:path";
import { makeIgnoredFolder } from "./cache.js";
import { CmapError } from "./errors.js";
import { ifPresent, resolveInside } from "./files.js";
import { sha256 } from "./hash.js";
import { removeAll, replaceFile, whenReleased } from "./replace-file.js";

const WRITER_FOLDER = ".context/generated/writer";
const JOURNAL = "journal.json";

export interface JournalStep {
  path: string;
  /** The hash of what the change was planned on; absent for a new file. */
  before?: string;
  /** Its position names the staged file. */
  action: "write" | "remove";
}

export interface Staging {
  folder: string;
  journal: string;
}

/** The roots whose lock this process holds. */
const writing = new Set<string>();

function stagingOf(root: string): Staging {
  const folder = path.join(root, WRITER_FOLDER, "staged");
  return { folder, journal: path.join(folder, JOURNAL) };
}

/** Carries out one step. Safe to repeat. */
export function applyStep(root: string, staging: Staging, step: JournalStep, at: number): void {
  const target = resolveInside(root, step.path);
  // Removing a symlink leaves the file that it leads to.
  if (step.action === "remove")
    return void ifPresent(() => whenReleased(() => fs.unlinkSync(path.join(root, step.path))));
  fs.mkdirSync(path.dirname(target), { recursive: true });
  replaceFile(path.join(staging.folder, String(at)), target);
}

/** The journal goes first: without it, what is left is no change. */
export function clearStaging({ journal, folder }: Staging): void {
  removeAll(journal);
  removeAll(folder);
}

function readJournal(staging: Staging): JournalStep[] {
  try {
    const steps = JSON.parse(fs.readFileSync(staging.journal, "utf8")) as JournalStep[];
    return steps.every((step) => !/(^|[\\/])\.git([\\/]|$)/i.test(step.path.trim())) ? steps : [];
  } catch {
    return [];
  }
}

function complete(root: string, staging: Staging): void {
  const overtaken: string[] = [];
  const kept = `.context/generated/interrupted-${Date.now()}`;
  readJournal(staging).forEach((step, at) => {
    const staged = path.join(staging.folder, String(at));
    if (step.action === "write" && !fs.existsSync(staged)) return;
    const now = ifPresent(() => fs.readFileSync(resolveInside(root, step.path)));
    if ((now && sha256(now)) === step.before) return applyStep(root, staging, step, at);
    if (step.action === "remove") return;
    applyStep(root, staging, { ...step, path: `${kept}/${step.path}` }, at);
    overtaken.push(step.path);
  });
  clearStaging(staging);
  if (overtaken.length === 0) return;
  const message = `An interrupted change was completed, except in files edited since: ${overtaken.join(", ")}.`;
  throw new CmapError({
    code: "interrupted-write",
    message,
    fix: `Its version of each is under ${kept}/. Run the command again.`,
    exitCode: 3,
  });
}

/** Runs `work` as the project's only writer, after completing whatever a killed one left. */
export async function asOnlyWriter<T>(root: string, work: (staging: Staging) => T | Promise<T>): Promise<T> {
  const { withLock } = await import("./lock.js");
  const folder = resolveInside(root, WRITER_FOLDER);
  makeIgnoredFolder(folder);
  return withLock(path.join(folder, "lock"), async () => {
    const staging = stagingOf(root);
    if (fs.existsSync(staging.folder)) complete(root, staging);
    writing.add(root);
    try {
      return await work(staging);
    } finally {
      writing.delete(root);
    }
  });
}

/** Lets a reader see a change whole: waits for one that is landing, and completes one whose writer died. */
export async function finishInterruptedWrite(root: string): Promise<void> {
  if (!writing.has(root) && fs.existsSync(stagingOf(root).journal)) await asOnlyWriter(root, () => undefined);
}
