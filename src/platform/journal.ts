// A change is staged in full, then a journal is renamed into place, then each staged file is. Before the
// journal exists the change is absent; once it does, whoever comes next on the same branch completes it.
import fs from "node:fs";
import path from "node:path";
import { makeIgnoredFolder } from "./cache.js";
import { resolveInside } from "./files.js";
import { SET_ASIDE, stagingOf, WRITER_FOLDER, type Staging } from "./staging.js";

/** The roots whose lock this process holds. */
const writing = new Set<string>();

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
