import { stampOf } from "../../platform/files.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { FILE_CACHE, type FileIndex, type FileLabel } from "./file-index.js";
import { readShelf } from "./shelf.js";

/** The index of the files as they are now. Only those that changed are read. */
export async function loadFileIndex(root: string): Promise<FileIndex> {
  const files = listProjectFiles(root).map(({ path, stat }) => ({ path, stamp: stampOf(stat) }));
  const stored = readShelf<FileLabel>(root, FILE_CACHE);
  const { paths, stamps } = stored?.label ?? {};
  if (
    stored?.size === files.length &&
    files.every(({ path, stamp }, at) => paths?.[at] === path && stamps?.[at] === stamp)
  )
    return stored;
  const { updateFileIndex } = await import("./file-update.js");
  return updateFileIndex(root, files, stored);
}
