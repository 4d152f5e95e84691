import { fileTime, PATHS, trustOf } from "../context/layout.js";
import { requireContext } from "../context/read.js";
import type { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { CmapError } from "../platform/errors.js";
import { nameOf, normalisePath } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import { decodeRaw } from "../platform/text.js";

interface Backup {
  id: string;
  files: { path: string; content: string }[];
}

/** Keeps a handoff file's text under `backups/`, in cmap 0.2's format, before it is replaced. */
export function keepOldText(draft: Draft, path: string): string | undefined {
  const bytes = draft.readBytes(path);
  if (!bytes) return undefined;
  const id = `${fileTime()}-${Math.random().toString(36).slice(2, 8).padEnd(6, "0")}`;
  const backup = { id, createdAt: new Date().toISOString(), files: [{ path, content: decodeRaw(bytes) }] };
  draft.write(`${PATHS.backups}/${id}.json`, `${JSON.stringify(backup, null, 2)}\n`);
  return id;
}

function handoffBackup(draft: Draft, file: string): Backup | undefined {
  try {
    const backup = JSON.parse(draft.read(file, Infinity) ?? "") as Backup;
    const fits = backup.files.every(
      ({ path, content }) => trustOf(normalisePath(path)) === "handoff" && typeof content === "string",
    );
    return fits && backup.files.length > 0 ? backup : undefined;
  } catch {
    return undefined;
  }
}

/** Brings back a replaced checkpoint or status: the one with this backup id, or the latest. What it replaces is kept too. */
export async function restoreCheckpoint(
  { root }: Project,
  id?: string,
  options: WriteOptions = {},
): Promise<Receipt & { path: string; backupId?: string }> {
  requireContext(root);
  return transact(root, options, (draft) => {
    // Those named after an action, such as `update-…`, are rollback's, and would sort after every later one.
    const isWanted = (name: string): boolean => (id === undefined ? /^\d.*\.json$/.test(name) : name === `${id}.json`);
    const files = draft.list(PATHS.backups).filter((file) => isWanted(nameOf(file)));
    const latest = files.findLast((file) => handoffBackup(draft, file));
    const [kept] = (latest && handoffBackup(draft, latest)?.files) || [];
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
    draft.write(kept.path, kept.content.replace(/\r\n?/g, "\n"));
    return { path: kept.path, backupId };
  });
}
