import { stampOf } from "../../platform/files.js";
import { listProjectFiles, type ProjectFile } from "../../platform/list-files.js";
import { isIndexable, type CodeIndex } from "./model.js";
import { hasSameConfigs, readStored, type StoredIndex } from "./store.js";

/** A long-lived process keeps what it has decoded, for as long as the files stay the same. */
let latest: StoredIndex | undefined;

function isCurrent(index: StoredIndex, listed: ProjectFile[]): boolean {
  if (index.paths.length !== listed.length || !hasSameConfigs(index)) return false;
  return listed.every(
    ({ path, stat }, at) =>
      index.paths[at] === path && (!isIndexable(path) || index.files.get(path)?.stamp === stampOf(stat)),
  );
}

/**
 * The index as it was last stored, which may be behind the files; undefined if there is none.
 * It runs no process, reads no source file and never loads the compiler.
 */
export function readIndex(root: string): CodeIndex | undefined {
  return readStored(root);
}

/** The index of the files as they are now. Only those that changed are parsed, and only then is the compiler loaded. */
export async function loadIndex(root: string): Promise<CodeIndex> {
  const listed = listProjectFiles(root);
  if (latest?.root === root && isCurrent(latest, listed)) return latest;
  const stored = readStored(root) ?? (latest?.root === root ? latest : undefined);
  if (stored && isCurrent(stored, listed)) return (latest = stored);
  const { updateIndex } = await import("./update.js");
  return (latest = await updateIndex(root, listed, stored));
}
