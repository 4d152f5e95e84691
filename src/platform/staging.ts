// A change on its way to the disk: its staged files, and the journal that lists them.
import fs from "node:fs";
import path from "node:path";
import { ifPresent, resolveInside } from "./files.js";
import { removeAll, replaceFile, whenReleased } from "./replace-file.js";

export const WRITER_FOLDER = ".context/generated/writer";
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
