// A module's code as a whole: what it exports, and which files changed.
import { languageOf } from "../languages/registry.js";
import { hasChanged, isComparable, wasReviewedAsTest } from "../languages/versions.js";
import { unique } from "../platform/order.js";
import type { ExportChanges } from "./model.js";
import type { ReviewRecord } from "./records.js";
import type { Repository } from "./repository.js";

export interface Export {
  path: string;
  name: string;
  line?: number;
  print: string;
}

export interface ModuleSurface {
  files: Map<string, string>;
  exports: Export[];
}

export function exportKey({ path, name }: Export): string {
  return `${path}#${name}`;
}

/** To compare with a record, pass its files: each is then fingerprinted as it was there, and a new one as its like were. */
export async function surfaceOf(
  repo: Repository,
  module: string,
  recorded = new Map<string, string>(),
): Promise<ModuleSurface> {
  const whole: ModuleSurface = { files: new Map(), exports: [] };
  const byLanguage = new Map([...recorded].map(([path, print]) => [languageOf(path), print]));
  for (const path of repo.codeOf(module)) {
    const surface = await repo.fingerprints.surface(path, recorded.get(path) ?? byLanguage.get(languageOf(path)));
    if (!surface) continue;
    whole.files.set(path, surface.print);
    if (!repo.roles.isTest(path)) whole.exports.push(...surface.exports.map((entry) => ({ path, ...entry })));
  }
  return whole;
}

export function touchedFiles(repo: Repository, before: Map<string, string>, now: Map<string, string>): string[] {
  const differs = (path: string): boolean => {
    const [was, is] = [before.get(path), now.get(path)];
    return was === undefined || is === undefined || hasChanged(was, is);
  };
  return unique([...before.keys(), ...now.keys()])
    .filter((path) => repo.isWatched(path) && differs(path))
    .sort();
}

function recordedExports(repo: Repository, { exports = new Map<string, string>() }: ReviewRecord): Export[] {
  const all = [...exports].map(([key, print]) => {
    const [, path = "", name = ""] = /^(.*?\.\w+)#(.*)$/s.exec(key) ?? [];
    return { path, name, print };
  });
  return all.filter(({ path }) => repo.isWatched(path) && !repo.roles.isTest(path));
}

/** Those of `some` that `others` lack. An export that only moved to another file of the module is the same one. */
function lacking(some: Export[], others: Export[]): Export[] {
  const fingerprints = new Set(others.map(({ name, print }) => `${name} ${print}`));
  const names = new Set(others.map(({ name }) => name));
  const comparable = others.every(({ print }) => isComparable(print));
  return some.filter(
    ({ name, print }) => !(comparable && isComparable(print) ? fingerprints.has(`${name} ${print}`) : names.has(name)),
  );
}

/** The exports that differ from a record's. */
export function compareExports(
  repo: Repository,
  record: ReviewRecord,
  now: ModuleSurface,
): Record<keyof ExportChanges | "before", Export[]> {
  const before = recordedExports(repo, record);
  const lost = lacking(before, now.exports);
  // A file that was a test at review has no exports on record, and has not gained them by taking another role.
  const watched = now.exports.filter(({ path }) => !wasReviewedAsTest(path, record.files?.get(path)));
  const fresh = lacking(watched, before).filter(
    ({ path }) => record.files?.get(path) !== now.files.get(path) || before.some((old) => old.path === path),
  );
  const changed = fresh.filter(({ name }) => lost.some((old) => old.name === name));
  const removed = lost.filter(({ name }) => !changed.some((one) => one.name === name));
  return { before, removed, changed, added: fresh.filter((one) => !changed.includes(one)) };
}
