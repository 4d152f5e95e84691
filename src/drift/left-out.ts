// What a sparse checkout hides is unchecked: never gone, and never certified by a review.
import type { Finding } from "../context/model.js";
import { covers } from "../graph/ownership.js";
import { someOf } from "../platform/lists.js";
import { unique } from "../platform/order.js";
import { parentOf } from "../platform/paths.js";
import type { Suspicion } from "./model.js";
import type { Records, ReviewRecord, Watch } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";

function pathsOf({ file, symbols = [], holders = [] }: Watch): string[] {
  return [...(file === undefined ? [] : [file]), ...[...symbols, ...holders].map(({ path }) => path)];
}

function isHidden(repo: Repository, path: string): boolean {
  return repo.leftOut().has(path) && !repo.exists(path);
}

/** The record, less all that rests on a file that is left out. */
export function checkablePart(repo: Repository, record: ReviewRecord): ReviewRecord {
  if (repo.leftOut().files.length === 0) return record;
  const keep = <T>(table: Map<string, T>, restsOn: (key: string, value: T) => string[]): Map<string, T> =>
    new Map([...table].filter(([key, value]) => !restsOn(key, value).some((path) => isHidden(repo, path))));
  return {
    ...record,
    // An empty watch, where a missing one would fall back on another fact's.
    names: new Map(
      [...record.names].map(([word, watch]) => [
        word,
        pathsOf(watch).some((path) => isHidden(repo, path)) ? {} : watch,
      ]),
    ),
    files: record.files && keep(record.files, (path) => [path]),
    exports: record.exports && keep(record.exports, (key) => [key.slice(0, key.lastIndexOf("#"))]),
  };
}

/** Whether a finding may say no more than that a file is not on the disk. */
export function restsOnLeftOut(repo: Repository, { code, scope, source, loss, repair }: Suspicion): boolean {
  const { files } = repo.leftOut();
  if (files.length === 0) return false;
  if (code === "relation-dead" && repair?.kind === "remove-relation")
    return files.some((file) => [scope.module?.id, repair.target].includes(repo.ownerOf(file)));
  if (loss?.kind === "path" || loss?.kind === "scope") return files.some((file) => covers(loss.word, file));
  // A script that no review has placed may belong to any package.
  if (loss?.kind === "script" && loss.command === undefined)
    return files.some((file) => file.endsWith("/package.json"));
  return isHidden(repo, source.path);
}

/** The left-out files that a scope owns, or that its record watches. */
export function leftOutUnder(repo: Repository, scope: Scope, record?: ReviewRecord): string[] {
  const owned = repo.leftOut().files.filter((path) => scope.module && repo.ownerOf(path) === scope.module.id);
  const watched = [...(record?.names.values() ?? [])].flatMap(pathsOf).filter((path) => isHidden(repo, path));
  return unique([...owned.filter((path) => repo.isWatched(path)), ...watched]);
}

function leftOutFinding(scope: Scope, files: string[]): Finding {
  const [first = ""] = files;
  return {
    level: "warning",
    code: "sparse-checkout",
    message: `What this doc says of ${someOf(files, 2)} is not checked: the sparse checkout leaves ${files.length > 1 ? "them" : "it"} out.`,
    path: scope.path,
    line: 1,
    module: scope.module?.id,
    fix: `Check it in a whole checkout, or run: git sparse-checkout add ${parentOf(first)}`,
  };
}

/** A warning for each doc that cannot be held against all of its code. */
export function leftOutFindings(repo: Repository, scopes: Scope[], records: Records): Finding[] {
  return scopes.flatMap((scope) => {
    const files = leftOutUnder(repo, scope, records.get(scope.record));
    return files.length > 0 ? leftOutFinding(scope, files) : [];
  });
}
