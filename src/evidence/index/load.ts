import type { CodeIndex } from "../../languages/model.js";
import { isIndexable } from "../../languages/registry.js";
import { USUAL_ROLES, type Roles } from "../../languages/roles.js";
import { isUnchanged, type Stamped } from "../../platform/file-cache.js";
import { stampOf } from "../../platform/files.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { memoizeWeakly, Slots } from "../../platform/memo.js";
import { readRolesAndOwners } from "../roles-and-owners.js";
import { hasSameContext, readStored, type StoredIndex } from "./store.js";

/** A long-lived process keeps what it has decoded, for as long as the files stay the same. */
const indexes = new Slots<StoredIndex>();

function isCurrent(index: StoredIndex, paths: string[], files: Stamped[]): boolean {
  return hasSameContext(index, paths) && isUnchanged([...index.files.values()], files);
}

/**
 * The index as it was last stored, which may be behind the files; undefined if there is none.
 * It runs no process, reads no source file and never loads the compiler.
 */
export function readIndex(root: string, roles = USUAL_ROLES): CodeIndex | undefined {
  const stored = readStored(root);
  return stored && { ...stored, roles };
}

async function refresh(root: string): Promise<StoredIndex> {
  const listed = listProjectFiles(root);
  const paths = listed.map(({ path }) => path);
  const files = listed
    .filter(({ path }) => isIndexable(path))
    .map(({ path, stat }) => ({ path, stamp: stampOf(stat) }));
  const known = indexes.get(root);
  if (known && isCurrent(known, paths, files)) return known;
  let index = readStored(root) ?? known;
  if (!index || !isCurrent(index, paths, files))
    index = await (await import("./update.js")).updateIndex(root, paths, files, index);
  indexes.set(root, index);
  return index;
}

/** One object for as long as both stay the same, since much is worked out once for each index. */
const withRoles = memoizeWeakly((stored: StoredIndex) => memoizeWeakly((roles: Roles) => ({ ...stored, roles })));

/** The index of the files as they are now. Only those that changed are parsed, and only then is a parser loaded. */
export async function loadIndex(root: string, roles?: Roles): Promise<CodeIndex> {
  return withRoles(await refresh(root))(roles ?? (await readRolesAndOwners(root)).roles);
}
