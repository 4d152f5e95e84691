import { USUAL_ROLES } from "../../languages/roles.js";
import { isUnchanged } from "../../platform/file-cache.js";
import { stampOf } from "../../platform/files.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { FILE_CACHE, type FileHeader, type FileIndex } from "./file-index.js";
import { readTermIndex } from "./term-index.js";

/** The index of the files as they are now. Only those that changed are read. */
export async function loadFileIndex(root: string, roles = USUAL_ROLES): Promise<FileIndex> {
  const files = listProjectFiles(root).map(({ path, stat }) => ({ path, stamp: stampOf(stat) }));
  const cached = readTermIndex<FileHeader>(root, FILE_CACHE);
  const stored = cached?.header.roles === roles.key ? cached : undefined;
  const before = stored?.header.paths.map((path, at) => ({ path, stamp: stored.header.stamps[at] ?? "" })) ?? [];
  if (stored && isUnchanged(before, files)) return stored;
  return (await import("./file-update.js")).updateFileIndex(root, roles, files, stored);
}
