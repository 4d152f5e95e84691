import {
  dependentsOf,
  importersOf,
  importsOf,
  originsOf,
  reexportsIn,
  typeDependentsOf,
} from "../../languages/import-graph.js";
import type { FileTraits } from "../../languages/model.js";
import { isIndexable, isCodePath } from "../../languages/registry.js";
import { productionFirst } from "../../languages/roles.js";
import { unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { pageRank } from "../index/rank.js";
import { filesReaching } from "../index/reach.js";
import { cutLists, importWarnings, modulesOf, openQuery, requireFile } from "./answer.js";
import type { Answer, Bounded, Located, Query } from "./answer.js";

export type RelationList =
  | "exports"
  | "imports"
  | "typeOnlyImports"
  | "assets"
  | "packages"
  | "unresolved"
  | "dependents"
  | "typeOnlyDependents"
  | "throughBarrels"
  | "related";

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
  const shown = new Set([...direct, ...importsOf(index, path), ...throughBarrels]);
  const nearby = [...pageRank(index, { focus: [path], bothWays: true })];
  const lists: Record<RelationList, string[]> = {
    exports: unique([
      ...(file?.exports ?? []).map(([name, local]) =>
        name === "default" && local !== name ? `default (${local})` : name,
      ),
      ...reexportsIn(imports).map(({ name }) => name),
    ]),
    imports: dependencies.filter(isIndexable),
    typeOnlyImports: typeDependencies,
    assets: dependencies.filter((target) => !isIndexable(target)),
    packages: unique(
      imports.flatMap((item) => (item.paths.length > 0 || item.unresolved || item.implicit ? [] : item.specifier)),
    ).sort(),
    unresolved: unique(imports.flatMap((item) => (item.unresolved ? item.specifier : []))),
    dependents: productionFirst(index.roles, dependentsOf(index, path)),
    typeOnlyDependents: productionFirst(index.roles, typeDependentsOf(index, path)),
    throughBarrels: productionFirst(index.roles, throughBarrels),
    related: nearby
      .flatMap(([other, rank]) => (rank > 0 && !shown.has(other) && index.roles.distance(other) === 0 ? other : []))
      .slice(0, 3),
  };
  const located = query.locate(path);
  const others = (paths: string[]): string[] => modulesOf(query, paths).filter((id) => id !== located.module);
  const used = imports.flatMap((item) => originsOf(index, item).map((origin) => origin.path));
  const foreign = file || isCodePath(path) ? [] : [`${path} is not code, so its own imports are not read.`];
  return {
    ...located,
    directive: file?.traits.directive,
    ...cutLists(lists, limit),
    importedModules: others(used),
    dependentModules: others([...direct, ...throughBarrels]),
    warnings: [...foreign, ...importWarnings(index, [path], direct.size === 1)],
  };
}

/** What a file exports and imports, and which files depend on it. */
export async function relatesTo(project: Project, file: string, options: Bounded = {}): Promise<RelatesResult> {
  const query = await openQuery(project);
  return relates(query, requireFile(query, file), options);
}
