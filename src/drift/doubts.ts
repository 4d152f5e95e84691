// The quick answer, for briefs and hooks. Warm, it reads one small cache file for each record and stats what that rests on.
import { PATHS } from "../context/layout.js";
import { readStore } from "../context/read.js";
import { readCache, writeCache } from "../platform/cache.js";
import { stampAt } from "../platform/file-cache.js";
import { listFolder, listTree } from "../platform/files.js";
import { memoize } from "../platform/memo.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import { inOrder, type Doubt } from "./model.js";
import { recordOfFile } from "./record-files.js";
import { recordsOf, scopesOf, type Scope } from "./scopes.js";

export interface DoubtOptions {
  /** The facts of these modules, of the decisions on them and of the whole project. By default, every module. */
  modules?: readonly string[];
  /** Only the facts that are in doubt because of these root-relative files. */
  files?: readonly string[];
}

interface Remembered {
  revision: string;
  stamps: [path: string, stamp: string][];
  doubts: Doubt[];
}

function cacheName({ record }: Pick<Scope, "record">): string {
  return `doubts${record.slice(PATHS.reviews.length).replaceAll("/", "+")}`;
}

/** The broken and changed facts, broken first. Empty where there are no review records, or no code beside `.context/`. */
export async function doubts({ root }: Project, options: DoubtOptions = {}): Promise<Doubt[]> {
  const { modules, files } = options;
  const records = new Set(listTree(root, PATHS.reviews).map(recordOfFile));
  if (records.size === 0 || files?.length === 0) return [];
  const store = await readStore(root);
  const scopes = recordsOf(store.context)
    .filter(({ record }) => records.has(record))
    .filter((scope) => !modules || scope.modules.length === 0 || scope.modules.some((id) => modules.includes(id)));
  if (scopes.length === 0 || !store.policy.drift.enabled) return [];
  if (listFolder(root).every((name) => name.startsWith("."))) return [];

  const stamp = memoize((path: string) => stampAt(root, path));
  const found: Doubt[] = [];
  const outdated = scopes.filter((scope) => {
    const known = readCache<Remembered>(root, cacheName(scope));
    const holds = known?.revision === store.revision && known.stamps.every(([path, was]) => stamp(path) === was);
    if (holds) found.push(...known.doubts);
    return !holds;
  });
  if (outdated.length > 0) {
    const stale = scopesOf(store.context).filter(({ record }) => outdated.some((one) => one.record === record));
    for await (const fresh of (await import("./recheck.js")).recheckScopes(root, store, stale)) {
      const rests = fresh.restsOn.map((path): [string, string] => [path, stamp(path)]);
      writeCache(root, cacheName(fresh.scope), { revision: store.revision, stamps: rests, doubts: fresh.doubts });
      found.push(...fresh.doubts);
    }
  }
  return inOrder(found).filter(({ source }) => !files || files.some((file) => isWithin(file, source.path)));
}
