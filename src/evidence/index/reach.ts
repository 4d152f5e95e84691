// What a change can reach. A name imported from a barrel ties the importer to the file that declares it, and not to
// everything else that the barrel passes on.
import { dependentsOf, importersOf, originsOf } from "../../languages/import-graph.js";
import type { CodeIndex, Import, IndexedFile } from "../../languages/model.js";
import { isIndexable } from "../../languages/registry.js";
import { isNamedAsTest, usualRole, withoutTestSuffix, isFixture } from "../../context/usual-roles.js";
import { memoizeWeakly } from "../../platform/memo.js";
import { append, compareText } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";

export interface Reached {
  path: string;
  /** Imports between it and the changed file; 0 for a changed file itself. Barrels count for nothing. */
  hops: number;
  /** The next file on the way to the change. */
  via?: string;
  /** What it takes from `via`. */
  names: string[];
  typeOnly: boolean;
}

interface Use {
  by: string;
  names: string[];
  typeOnly: boolean;
  /** The user only passes through this barrel, so only an edit of the barrel itself matters. */
  passing: boolean;
}

const HELPER =
  /(^|[/._-])_*(fixtures?|helpers?|utils?|mocks?|support|setup\w*|snapshots?|config|data)_*[/._-]|\.d\.ts$/i;

/** In these languages, a runner goes by a file's name or place. Rust's tests of what must not compile lie deeper. */
const RUN_BY_NAME = {
  ".py": /(^|\/)(test_[^/]*|tests|[^/]*_test)\.py$/,
  ".go": /_test\.go$/,
  ".rs": /(^|\/)tests(\/[^/]+(\/main)?)?\.rs$/,
  ".java": /(\/Test\w+|Tests?|TestCase|IT)\.java$/,
};

/** A file that a test runner would run, as opposed to a helper or fixture among the tests. */
export function isTestFile(index: CodeIndex, path: string): boolean {
  if (!index.roles.isTest(path) || !isIndexable(path)) return false;
  const named = Object.entries(RUN_BY_NAME).find(([extension]) => path.endsWith(extension))?.[1];
  if (named) return named.test(path) && !isFixture(path);
  if (isNamedAsTest(path)) return true;
  // Runners take every file of these folders, and so may one of a folder that the policy names.
  const isRunWhole = /(^|\/)(__tests__|tests?)\//.test(path) || usualRole(path) !== "test";
  return isRunWhole && dependentsOf(index, path).length === 0 && !HELPER.test(path.replace(/^.*?tests?_*\//, ""));
}

/** A test file, or source with tests of its own. */
export function holdsTests(index: CodeIndex, path: string): boolean {
  return isTestFile(index, path) || !!index.files.get(path)?.traits.holdsTests;
}

function usesBy(index: CodeIndex, file: IndexedFile, add: (path: string, use: Use) => void): void {
  const wholes = new Set<string>();
  const take = (item: Import, typeOnly: boolean): void => {
    for (const { path, name, through } of originsOf(index, item)) {
      add(path, { by: file.path, names: name === "*" ? [] : [name], typeOnly, passing: false });
      for (const barrel of through) add(barrel, { by: file.path, names: [], typeOnly, passing: true });
      // Loading a barrel still runs what it imports for side effects.
      const loaded = through.flatMap((barrel) => index.files.get(barrel)?.imports ?? []);
      const whole =
        name === "*" && !(typeOnly && item.names.length === 0) ? (index.files.get(path)?.imports ?? []) : [];
      const more = [
        ...loaded.filter(({ names }) => names.length === 0),
        ...whole.filter(({ kind }) => kind === "reexport"),
      ];
      for (const next of more) {
        const key = `${next.paths.join()} ${next.line} ${typeOnly}`;
        if (wholes.has(key)) continue;
        wholes.add(key);
        take(next, typeOnly || next.typeOnly);
      }
    }
  };
  for (const item of file.imports) if (item.kind !== "reexport") take(item, item.typeOnly);
}

const usesByTarget = memoizeWeakly(() => ({ read: new Set<string>(), uses: new Map<string, Use[]>() }));

/** The uses of a file. Only its importers, and those of the barrels above it, are decoded. */
function usesOf(index: CodeIndex, path: string, climbed: Set<string>): Use[] {
  const { read, uses } = usesByTarget(index);
  const pending = [path];
  for (const next of pending) {
    if (climbed.has(next)) continue;
    climbed.add(next);
    for (const importer of importersOf(index, next)) {
      const file = index.files.get(importer);
      if (!file) continue;
      if (!read.has(importer)) usesBy(index, file, (target, use) => append(uses, target, use));
      read.add(importer);
      if (passesOn(file, next)) pending.push(importer);
    }
  }
  return uses.get(path) ?? [];
}

function passesOn({ imports, exports }: IndexedFile, path: string): boolean {
  return imports.some(
    (item) =>
      item.paths.includes(path) &&
      (item.kind === "reexport" ||
        item.names.length === 0 ||
        item.names.some(({ name, as }) => exports.some(([, local]) => local === (as ?? name)))),
  );
}

export function holdsOnlyTypes(file: IndexedFile | undefined): boolean {
  const top = file?.declarations.filter(({ container }) => !container) ?? [];
  return top.length > 0 && top.every(({ kind }) => kind === "type" || kind === "interface");
}

/**
 * Every file that a change to `paths` can reach, nearest first. Types do not run, so a type-only import counts as the
 * first hop alone, and leads further only from a file that holds nothing but types.
 */
export function filesReaching(index: CodeIndex, paths: readonly string[], maxHops = Infinity): Reached[] {
  const reached = new Map(
    paths.map((path): [string, Reached] => [path, { path, hops: 0, names: [], typeOnly: false }]),
  );
  const climbed = new Set<string>();
  const spread = (queue: Reached[], follows: (use: Use, from: Reached) => boolean): Reached[] => {
    for (const from of queue) {
      if (from.hops >= maxHops) continue;
      for (const use of usesOf(index, from.path, climbed)) {
        if ((use.passing && from.hops > 0) || !follows(use, from)) continue;
        const known = reached.get(use.by);
        if (known?.via === from.path) known.names.push(...use.names.filter((name) => !known.names.includes(name)));
        if (known) continue;
        const typeOnly = use.typeOnly || from.typeOnly;
        const next = { path: use.by, hops: from.hops + 1, via: from.path, names: [...use.names], typeOnly };
        reached.set(use.by, next);
        queue.push(next);
      }
    }
    return queue;
  };
  const seeds = [...reached.values()];
  spread([...seeds], (use) => !use.typeOnly);
  const typeSeeds = seeds.filter(({ path }) => holdsOnlyTypes(index.files.get(path)));
  spread(typeSeeds, (use, from) => from.hops === 0 || !use.typeOnly);
  spread(seeds, (_, from) => from.hops === 0);
  return [...reached.values()].sort((a, b) => a.hops - b.hops || compareText(a.path, b.path));
}

const stemOf = (path: string): string => nameOf(withoutTestSuffix(path)).replace(/\.\w+$/, "");

/** Orders tests by hops; among equals, run-time ties first, then a test named after a changed file, then the closest. */
export function nearestFirst<T extends Pick<Reached, "path" | "hops" | "typeOnly">>(
  tests: T[],
  changed: readonly string[],
): T[] {
  const stems = new Set(changed.map(stemOf));
  const folders = new Set(
    changed.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))),
  );
  const closeness = ({ path }: T): number =>
    [...path.matchAll(/\//g)].filter(({ index }) => folders.has(path.slice(0, index))).length * 2 +
    (stems.has(stemOf(path)) ? 3 : 0);
  return tests.toSorted(
    (a, b) =>
      a.hops - b.hops || +a.typeOnly - +b.typeOnly || closeness(b) - closeness(a) || compareText(a.path, b.path),
  );
}

/** The test files that reach any of `paths`, nearest first. */
export function testsReaching(index: CodeIndex, paths: readonly string[]): Reached[] {
  return nearestFirst(
    filesReaching(index, paths).filter(({ path }) => holdsTests(index, path)),
    paths,
  );
}
