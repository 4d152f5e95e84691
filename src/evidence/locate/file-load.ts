import { USUAL_ROLES, type Roles } from "../../languages/roles.js";
import { isUnchanged, type Stamped } from "../../platform/file-cache.js";
import { stampOf } from "../../platform/files.js";
import { LIMITS } from "../../platform/limits.js";
import { listProjectFiles, listProjectFilesLater, type ProjectFile } from "../../platform/list-files.js";
import type { OnProgress } from "../../platform/notices.js";
import { FILE_CACHE, type FileHeader, type FileIndex } from "./file-index.js";
import { isUnreadable } from "./kinds.js";
import { readTermIndex } from "./term-index.js";

/** The project's files, beside the index as it was stored. */
interface Survey {
  files: (Stamped & { size: number })[];
  stored?: FileIndex;
  before: Stamped[];
}

/** About half a second of reading. */
const QUICK = { files: 500, bytes: 2_000_000 };

/** Git takes tens of milliseconds to list so many. */
const MANY_FILES = 1000;

/** The index as it was stored, which may be behind the files. */
export function readFileIndex(root: string, roles: Roles): FileIndex | undefined {
  const cached = readTermIndex<FileHeader>(root, FILE_CACHE);
  return cached?.header.roles === roles.key ? { ...cached, size: cached.header.paths.length } : undefined;
}

function survey(listed: ProjectFile[], stored: FileIndex | undefined): Survey {
  const files = listed.map(({ path, stat }) => ({ path, stamp: stampOf(stat), size: stat.size }));
  const before = stored?.header.paths.map((path, at) => ({ path, stamp: stored.header.stamps[at] ?? "" })) ?? [];
  return { files, stored, before };
}

async function update(
  root: string,
  roles: Roles,
  { files, stored, before }: Survey,
  onProgress?: OnProgress,
): Promise<FileIndex> {
  if (stored && isUnchanged(before, files)) return stored;
  return (await import("./file-update.js")).updateFileIndex(root, roles, files, stored, onProgress);
}

function isQuickToUpdate({ files, before }: Survey): boolean {
  if (isUnchanged(before, files)) return true;
  const stamps = new Map(before.map(({ path, stamp }) => [path, stamp]));
  const unread = files.filter(
    ({ path, stamp, size }) => stamps.get(path) !== stamp && size <= LIMITS.sourceFile && !isUnreadable(path),
  );
  return unread.length <= QUICK.files && unread.reduce((sum, { size }) => sum + size, 0) <= QUICK.bytes;
}

/** What `use` makes of the index of the files as they are now. Only those that changed are read. */
export async function withFileIndex<T>(
  root: string,
  roles: Roles,
  use: (index: FileIndex) => T,
  onProgress?: OnProgress,
): Promise<T> {
  const stored = readFileIndex(root, roles);
  const isLarge = !!stored && stored.size > MANY_FILES;
  const listing = isLarge ? listProjectFilesLater(root) : listProjectFiles(root);
  // Most calls find nothing changed, so the work is done while git lists the files.
  const early = isLarge ? { made: use(stored) } : undefined;
  const found = survey(await listing, stored);
  if (early && isUnchanged(found.before, found.files)) return early.made;
  return use(await update(root, roles, found, onProgress && !isQuickToUpdate(found) ? onProgress : undefined));
}

export function loadFileIndex(root: string, roles = USUAL_ROLES, onProgress?: OnProgress): Promise<FileIndex> {
  return withFileIndex(root, roles, (index) => index, onProgress);
}

/** As {@link loadFileIndex}, for a reader that cannot wait: undefined where there is much to read. */
export async function loadFileIndexIfQuick(root: string, roles: Roles): Promise<FileIndex | undefined> {
  const found = survey(listProjectFiles(root), readFileIndex(root, roles));
  return isQuickToUpdate(found) ? update(root, roles, found) : undefined;
}
