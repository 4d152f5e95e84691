import { dependentsOf, importersOf, originsOf, typeDependentsOf } from "../../languages/import-graph.js";
import type { FileTraits } from "../../languages/model.js";
import { indexedLanguages, isIndexable } from "../../languages/registry.js";
import { productionFirst } from "../../languages/roles.js";
import { unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { pageRank } from "../index/rank.js";
import { filesReaching } from "../index/reach.js";
import {
  cut,
  importWarnings,
  modulesOf,
  openQuery,
  requireFile,
  type Answer,
  type Bounded,
  type Located,
  type Query,
} from "./answer.js";

const RELATION_LISTS = [
  "exports",
  "imports",
  "typeOnlyImports",
  "assets",
  "packages",
  "unresolved",
  "dependents",
  "typeOnlyDependents",
  "throughBarrels",
  "related",
] as const;

export type RelationList = (typeof RELATION_LISTS)[number];

/**
 * `throughBarrels` are the files that use this one without importing it directly; `related` are the nearest of the
 * rest, by a random walk over imports.
 */
export interface RelatesResult extends Answer, Located, Record<RelationList, string[]> {
  directive?: FileTraits["directive"];
  /** The length of each list before the limit. */
  counts: Record<RelationList, number>;
  importedModules: string[];
  dependentModules: string[];
}

export function relates(query: Query, path: string, { limit = 25 }: Bounded): RelatesResult {
  const { index } = query;
  const file = index.files.get(path);
  const { imports = [], dependencies = [], typeDependencies = [] } = file ?? {};
  const direct = new Set([path, ...importersOf(index, path)]);
  const throughBarrels = filesReaching(index, [path], 1).flatMap((user) => (direct.has(user.path) ? [] : user.path));
  const shown = new Set([...direct, ...dependencies, ...typeDependencies, ...throughBarrels]);
  const nearby = [...pageRank(index, { focus: [path], bothWays: true })];
  const passedOn = imports.filter((item) => item.kind === "reexport");
  const lists: Record<RelationList, string[]> = {
    exports: unique([
      ...(file?.exports ?? []).map(([name, local]) =>
        name === "default" && local !== name ? `default (${local})` : name,
      ),
      ...passedOn.flatMap(({ names, specifier }) =>
        names.map(({ name, as }) => as ?? name.replace("*", `* from ${specifier}`)),
      ),
    ]),
    imports: dependencies.filter(isIndexable),
    typeOnlyImports: typeDependencies,
    assets: dependencies.filter((target) => !isIndexable(target)),
    packages: unique(
      imports.flatMap((item) => (item.paths.length > 0 || item.unresolved ? [] : item.specifier)),
    ).sort(),
    unresolved: unique(imports.flatMap((item) => (item.unresolved ? item.specifier : []))),
    dependents: productionFirst(index.roles, dependentsOf(index, path)),
    typeOnlyDependents: productionFirst(index.roles, typeDependentsOf(index, path)),
    throughBarrels: productionFirst(index.roles, throughBarrels),
    related: nearby
      .flatMap(([other, rank]) => (rank > 0 && !shown.has(other) && index.roles.distance(other) === 0 ? other : []))
      .slice(0, 3),
  };
  const each = <T>(make: (list: string[]) => T): Record<RelationList, T> =>
    Object.fromEntries(RELATION_LISTS.map((key) => [key, make(lists[key])])) as Record<RelationList, T>;
  const located = query.locate(path);
  const others = (paths: string[]): string[] => modulesOf(query, paths).filter((id) => id !== located.module);
  const used = imports.flatMap((item) => originsOf(index, item).map((origin) => origin.path));
  const lengths = Object.values(lists).map((list) => list.length);
  const foreign = file ? [] : [`${path} is not ${indexedLanguages("or")}, so its own imports are not read.`];
  return {
    ...located,
    directive: file?.traits.directive,
    ...each((list) => cut(list, limit)),
    counts: each((list) => list.length),
    importedModules: others(used),
    dependentModules: others([...direct, ...throughBarrels]),
    total: lengths.reduce((sum, length) => sum + length),
    truncated: limit > 0 && Math.max(...lengths) > limit,
    warnings: [...foreign, ...importWarnings(index, [path], direct.size === 1)],
  };
}

/** What a file exports and imports, and which files depend on it. */
export async function relatesTo(project: Project, file: string, options: Bounded = {}): Promise<RelatesResult> {
  const query = await openQuery(project);
  return relates(query, requireFile(query, file), options);
}
