// The quick answer, for briefs and hooks. Warm, it reads one small cache file for each record and stats what that rests on.
import { PATHS } from "../context/layout.js";
import { readStore, type Store } from "../context/read.js";
import { readCache, writeCache } from "../platform/cache.js";
import { stampAt } from "../platform/file-cache.js";
import { listFolder, listTree } from "../platform/files.js";
import { readHead } from "../platform/git.js";
import { memoize } from "../platform/memo.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import { inOrder, type Doubt } from "./model.js";
import type { Basis } from "./recheck.js";
import { recordOfFile } from "./record-files.js";
import { recordsOf, scopesOf, type Scope } from "./scopes.js";

export interface DoubtOptions {
  /** The facts of these modules, of the decisions on them and of the whole project. By default, every module. */
  modules?: readonly string[];
  /** Only the facts that are in doubt because of these root-relative files. */
  files?: readonly string[];
  /** Also the names that no record watches and that git shows to be gone. The first answer may take seconds. */
  history?: boolean;
}

interface Remembered {
  revision: string;
  stamps: [path: string, stamp: string][];
  doubts: Doubt[];
}

function cacheName({ record }: Pick<Scope, "record">, basis: Basis): string {
  return `doubts-by-${basis}${record.slice(PATHS.reviews.length).replaceAll("/", "+")}`;
}

/** `revision` stands for all that the answers rest on, apart from the files that the checks consult. */
async function doubtsBy(
  basis: Basis,
  root: string,
  store: Store,
  scopes: Pick<Scope, "record">[],
  revision: string,
): Promise<Doubt[]> {
  const stamp = memoize((path: string) => stampAt(root, path));
  const found: Doubt[] = [];
  const outdated = scopes.filter((scope) => {
    const known = readCache<Remembered>(root, cacheName(scope, basis));
    const holds = known?.revision === revision && known.stamps.every(([path, was]) => stamp(path) === was);
    if (holds) found.push(...known.doubts);
    return !holds;
  });
  if (outdated.length === 0) return found;
  const stale = scopesOf(store.context).filter(({ record }) => outdated.some((one) => one.record === record));
  // A BRIEF or VERIFY that states nothing is no scope, and must not have every doc decoded on each call.
  for (const scope of outdated.filter(({ record }) => !stale.some((one) => one.record === record)))
    writeCache(root, cacheName(scope, basis), { revision, stamps: [], doubts: [] });
  if (stale.length === 0) return found;
  for await (const fresh of (await import("./recheck.js")).recheckScopes(root, store, stale, basis)) {
    const stamps = fresh.restsOn.map((path): [string, string] => [path, stamp(path)]);
    writeCache(root, cacheName(fresh.scope, basis), { revision, stamps, doubts: fresh.doubts });
    found.push(...fresh.doubts);
  }
  return found;
}

/**
 * The broken and changed facts, broken first. Empty where there is no code beside `.context/`, or, without `history`,
 * no review record.
 */
export async function doubts({ root }: Project, options: DoubtOptions = {}): Promise<Doubt[]> {
  const { modules, files } = options;
  const records = new Set(listTree(root, PATHS.reviews).map(recordOfFile));
  const head = options.history ? readHead(root).commit : undefined;
  if ((records.size === 0 && !head) || files?.length === 0) return [];
  const store = await readStore(root);
  if (!store.policy.drift.enabled || listFolder(root).every((name) => name.startsWith("."))) return [];
  const scopes = recordsOf(store.context).filter(
    (scope) => !modules || scope.modules.length === 0 || scope.modules.some((id) => modules.includes(id)),
  );
  const reviewed = scopes.filter(({ record }) => records.has(record));
  const found = await doubtsBy("record", root, store, reviewed, store.revision);
  if (head) found.push(...(await doubtsBy("history", root, store, scopes, `${store.revision} ${head}`)));
  return inOrder(found).filter(({ source }) => !files || files.some((file) => isWithin(file, source.path)));
}
