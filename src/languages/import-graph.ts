import { memoize, memoizeWeakly } from "../platform/memo.js";
import { append } from "../platform/order.js";
import { nameOf, parentOf } from "../platform/paths.js";
import type { CodeIndex, Import } from "./model.js";

/** Where an imported name is declared. */
export interface Origin {
  path: string;
  /** The name it has there, or `*` for the module as a whole. */
  name: string;
  /** The barrels passed on the way. */
  through: string[];
}

function invert(index: CodeIndex, edge: "dependencies" | "typeDependencies"): Map<string, string[]> {
  const importers = new Map<string, string[]>();
  for (const file of index.files.values()) for (const target of file[edge]) append(importers, target, file.path);
  return importers;
}

const dependents = memoizeWeakly((index: CodeIndex) => invert(index, "dependencies"));
const typeDependents = memoizeWeakly((index: CodeIndex) => invert(index, "typeDependencies"));

/** The files that import or re-export `path` at run time, sorted. */
export function dependentsOf(index: CodeIndex, path: string): string[] {
  return dependents(index).get(path) ?? [];
}

/** The files that take only types from `path`, sorted. */
export function typeDependentsOf(index: CodeIndex, path: string): string[] {
  return typeDependents(index).get(path) ?? [];
}

/** The files that import `path` in any way. */
export function importersOf(index: CodeIndex, path: string): string[] {
  return [...dependentsOf(index, path), ...typeDependentsOf(index, path)];
}

/** The project files that `path` imports in any way. */
export function importsOf(index: CodeIndex, path: string): string[] {
  const file = index.files.get(path);
  return file ? [...file.dependencies, ...file.typeDependencies] : [];
}

const isStar = (item: Import): boolean =>
  item.kind === "reexport" && item.names.some(({ name, as }) => name === "*" && as === undefined);

interface ExportTable {
  /** What each exported name stands for: a name here, or one in the files at `paths`. */
  named: Map<string, { name: string; paths?: string[] }>;
  /** The files of each `export *`. */
  stars: string[][];
}

const exportTables = memoizeWeakly((index: CodeIndex) => memoize((path: string) => exportTable(index, path)));
const origins = memoizeWeakly((index: CodeIndex) =>
  memoize((path: string) => memoize((name: string) => follow(index, path, name, new Set()))),
);

function exportTable(index: CodeIndex, path: string): ExportTable {
  const table: ExportTable = { named: new Map(), stars: [] };
  const { imports = [], exports = [] } = index.files.get(path) ?? {};
  const bound: ExportTable["named"] = new Map();
  for (const item of imports) {
    if (item.paths.length === 0) continue;
    if (isStar(item)) table.stars.push(item.paths);
    const names = item.kind === "reexport" ? table.named : item.kind === "dynamic" ? undefined : bound;
    for (const { name, as } of item.names) names?.set(as ?? name, { name, paths: item.paths });
  }
  for (const [exported, local] of exports) table.named.set(exported, bound.get(local) ?? { name: local });
  return table;
}

function follow(index: CodeIndex, path: string, name: string, seen: Set<string>): Origin[] {
  if (name === "*") return [{ path, name, through: [] }];
  if (seen.has(`${path}\0${name}`)) return [];
  seen.add(`${path}\0${name}`);
  const { named, stars } = exportTables(index)(path);
  const entry = named.get(name);
  if (entry && !entry.paths) return [{ path, name: entry.name, through: [] }];
  for (const files of entry?.paths ? [entry.paths] : name === "default" ? [] : stars) {
    const found = files.flatMap((next) => follow(index, next, entry?.name ?? name, seen));
    if (found.length > 0) return found.map((origin) => ({ ...origin, through: [path, ...origin.through] }));
  }
  return [];
}

/** Where the export `name` of `path` is declared, through any barrels. One import on the way may name several files. */
export function everyOriginOf(index: CodeIndex, path: string, name: string): Origin[] {
  return origins(index)(path)(name);
}

/** The first of {@link everyOriginOf}; undefined if the project does not declare the name. */
export function originOf(index: CodeIndex, path: string, name: string): Origin | undefined {
  return everyOriginOf(index, path, name)[0];
}

/** Where each name of an import is declared. One that cannot be followed stays at the imported files, as `*`. */
export function originsOf(index: CodeIndex, { paths, names }: Import): Origin[] {
  const wholes = paths.map((path): Origin => ({ path, name: "*", through: [] }));
  if (names.length === 0) return wholes;
  return names.flatMap(({ name }) => {
    const declared = paths.flatMap((path) => everyOriginOf(index, path, name));
    return declared.length > 0 ? declared : wholes;
  });
}

/** The imports that look local and name no file, in path order. */
export const unresolvedImports = memoizeWeakly((index: CodeIndex): (Import & { from: string })[] =>
  [...index.files.values()].flatMap((file) =>
    file.traits.unresolved ? file.imports.flatMap((item) => (item.unresolved ? { ...item, from: file.path } : [])) : [],
  ),
);

/** What an import would call a file, or what a specifier does: `cart` for `cart.service.ts` and `cart/index.ts`. */
export function importNameOf(path: string): string {
  const stem = nameOf(path).replace(/\..*$/, "");
  return stem === "index" ? nameOf(parentOf(path)) : stem;
}

/** The names that a file passes on from others. */
export function reexportsIn(imports: readonly Import[]): { name: string; line: number }[] {
  return imports.flatMap(({ kind, names, specifier, line }) =>
    kind === "reexport"
      ? names.map(({ name, as }) => ({ name: as ?? name.replace(/^\*$/, () => `* from ${specifier}`), line }))
      : [],
  );
}
