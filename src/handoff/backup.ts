import { PATHS, trustOf } from "../context/layout.js";
import { backupFileOf, bytesOf, newRecordId, readBackup, writeBackup } from "../context/writer/backups.js";
import type { Draft } from "../context/writer/draft.js";
import { decodeVerbatim } from "../context/writer/encoding.js";
import { changeMemory, type WriteOptions } from "../context/writer/transact.js";
import { CmapError, unlessRefused } from "../platform/errors.js";
import { nameOf, normalisePath } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import type { Saved } from "./checkpoint.js";

/** Keeps a handoff file's text under `backups/` before it is replaced. */
export function keepOldText(draft: Draft, path: string): string | undefined {
  const bytes = draft.readBytes(path);
  if (!bytes) return undefined;
  const id = newRecordId();
  writeBackup(draft, id, { files: [backupFileOf(path, bytes)] });
  return id;
}

function handoffFileIn(draft: Draft, id: string): { path: string; bytes: Buffer } | undefined {
  // A damaged backup does not hide the one before it.
  const files = unlessRefused(() => readBackup(draft, id))?.files ?? [];
  const [first] = files.every(({ path }) => trustOf(normalisePath(path)) === "handoff") ? files : [];
  const bytes = first && bytesOf(first);
  return bytes && { path: first.path, bytes };
}

/** Brings back a replaced checkpoint or status: the one with this backup id, or the latest. What it replaces is kept too. */
export function restoreCheckpoint(project: Project, id?: string, options: WriteOptions = {}): Promise<Saved> {
  return changeMemory(project, options, (draft) => {
    // Those named after an action, such as `update-…`, are rollback's, and would sort after every later one.
    const ids = draft.list(PATHS.backups).map((file) => nameOf(file).replace(/\.json$/, ""));
    const latest = ids.findLast(
      (one) => (id === undefined ? /^\d/.test(one) : one === id) && handoffFileIn(draft, one),
    );
    const kept = latest && handoffFileIn(draft, latest);
    if (!kept) {
      const message =
        id === undefined ? "No checkpoint has been replaced in this clone." : `No checkpoint backup is called "${id}".`;
      throw new CmapError({
        code: "unknown-backup",
        message,
        fix: `Look in ${PATHS.backups}/, or in git's history of the file.`,
      });
    }
    const backupId = keepOldText(draft, kept.path);
    draft.writeVerbatim(kept.path, decodeVerbatim(kept.bytes));
    return { path: kept.path, backupId };
  });
}
