import { stampOf } from "../../platform/files.js";
import { listProjectFiles, type ProjectFile } from "../../platform/list-files.js";
import { isIndexable, type CodeIndex } from "./model.js";
import { readStored, type StoredIndex } from "./store.js";

/** Any JSON file can be a tsconfig's base, but these are the names in use. */
const CONFIG =
  /(^|\/)package\.json$|[tj]sconfig.*\.json$|(^|\/)(base|[\w.-]*config[\w.-]*)\.json$|config\/[^/]*\.json$/;

/** A long-lived process keeps what it has decoded, for as long as the files stay the same. */
let latest: StoredIndex | undefined;

function isCurrent(index: StoredIndex, listed: ProjectFile[], configs: string): boolean {
  if (index.configs !== configs || index.paths.length !== listed.length) return false;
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
  const configs = listed.flatMap(({ path, stat }) => (CONFIG.test(path) ? [stampOf(stat)] : [])).join();
  if (latest?.root === root && isCurrent(latest, listed, configs)) return latest;
  const stored = readStored(root) ?? (latest?.root === root ? latest : undefined);
  if (stored && isCurrent(stored, listed, configs)) return (latest = stored);
  const { updateIndex } = await import("./update.js");
  return (latest = await updateIndex(root, listed, configs, stored));
}
