// A change is staged in full, then a journal is renamed into place, then each staged file is. Before the
// journal exists the change is absent; once it does, whoever comes next on the same branch completes it.
import fs from "node:fs";
import path from "node:path";
import { makeIgnoredFolder } from "./cache.js";
import { ifPresent, resolveInside } from "./files.js";
import { removeAll, replaceFile, whenReleased } from "./replace-file.js";

const WRITER_FOLDER = ".context/generated/writer";
/** Holds a folder for each interrupted change that waits for its branch. */
export const SET_ASIDE = `${WRITER_FOLDER}/set-aside`;
const JOURNAL = "journal.json";

export interface JournalStep {
  path: string;
  /** The hash of what the change was planned on; absent for a new file. */
  before?: string;
  /** Its position names the staged file. */
  action: "write" | "remove";
}

export interface Journal {
  /** The branch that the change was made on, or the commit if there was none. Absent outside git. */
  checkout?: string;
  steps: JournalStep[];
}

export interface Staging {
  folder: string;
  journal: string;
}

/** The roots whose lock this process holds. */
const writing = new Set<string>();

export function stagingOf(root: string, place = `${WRITER_FOLDER}/staged`): Staging {
  const folder = path.join(root, place);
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

function hasSetAside(root: string): boolean {
  return fs.existsSync(path.join(root, SET_ASIDE));
}

/** Runs `work` as the project's only writer, after completing whatever a killed one left. */
export async function asOnlyWriter<T>(root: string, work: (staging: Staging) => T | Promise<T>): Promise<T> {
  const { withLock } = await import("./lock.js");
  const folder = resolveInside(root, WRITER_FOLDER);
  makeIgnoredFolder(folder);
  return withLock(path.join(folder, "lock"), async () => {
    const staging = stagingOf(root);
    if (fs.existsSync(staging.folder) || hasSetAside(root)) (await import("./interrupted.js")).recover(root, staging);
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
  if (writing.has(root)) return;
  const isDue =
    fs.existsSync(stagingOf(root).journal) ||
    (hasSetAside(root) && (await import("./interrupted.js")).dueChanges(root).length > 0);
  if (isDue) await asOnlyWriter(root, () => undefined);
}
