// Narrows a question to the files that can matter, before any of them is parsed.
import { memoizeWeakly } from "../../../platform/memo.js";
import { append, unique } from "../../../platform/order.js";
import { everyOriginOf, importersOf, type Origin } from "../../import-graph.js";
import type { CodeIndex, Import, ImportedName } from "../../model.js";

/** An import of one declaration. Without `local`, it is only passed on. */
export interface Binding {
  path: string;
  line: number;
  local?: string;
  /** A framework imports it, and no statement does. */
  implicit?: true;
}

interface Importers {
  /** By the declaring file and name. */
  bindings: Map<string, Binding[]>;
  /** The names that each declaration is exported under, by the same key. */
  aliases: Map<string, string[]>;
  /** The files that hold a whole module as a value, by that module. */
  wholes: Map<string, string[]>;
}

const keyOf = ({ path, name }: Pick<Origin, "path" | "name">): string => `${path}\0${name}`;

/** A declaration itself, or what `module.exports` holds in a module that is taken whole. */
function valuesOf(index: CodeIndex, origin: Origin, isRequired = false, depth = 0): Origin[] {
  if (origin.name !== "*") return [origin];
  const file = index.files.get(origin.path);
  if (!file || depth > 8 || !(isRequired || file.mentions("exports"))) return [];
  const own = everyOriginOf(index, origin.path, "default");
  const wholes = file.imports.filter(
    ({ kind, names: [first] }) => kind === "reexport" && first?.name === "*" && !first.as,
  );
  const passedOn = file.mentions("exports")
    ? wholes.flatMap(({ paths }) => paths.map((path) => ({ ...origin, path })))
    : [];
  return (own.length > 0 ? own : passedOn).flatMap((next) => valuesOf(index, next, false, depth + 1));
}

/** Whether the export `member` of a module is this declaration. */
export function exportsAs(index: CodeIndex, module: string, member: string, path: string, name: string): boolean {
  const values = everyOriginOf(index, module, member).flatMap((origin) => valuesOf(index, origin));
  return values.some((value) => value.path === path && value.name === name);
}

const importers = memoizeWeakly((index: CodeIndex): Importers => {
  const found: Importers = { bindings: new Map(), aliases: new Map(), wholes: new Map() };
  for (const { path, imports, exports } of index.files.values()) {
    const alias = (exported: string): void => {
      for (const origin of everyOriginOf(index, path, exported))
        for (const value of valuesOf(index, origin)) append(found.aliases, keyOf(value), exported);
    };
    const take = (from: string, { name, as }: ImportedName, { kind, line, implicit }: Import): void => {
      const passedOn = kind === "reexport";
      if (passedOn && as) alias(as);
      const origins = everyOriginOf(index, from, name);
      if (!passedOn && origins.length === 0) append(found.wholes, from, path);
      for (const origin of origins) {
        if (!passedOn && origin.name === "*") append(found.wholes, origin.path, path);
        if (name === "*" && (kind === "static" || kind === "dynamic")) continue;
        const binding = { path, line, implicit, local: passedOn ? undefined : (as ?? name) };
        for (const value of valuesOf(index, origin, kind === "require")) append(found.bindings, keyOf(value), binding);
      }
    };
    for (const [exported] of exports) alias(exported);
    for (const item of imports) for (const from of item.paths) for (const name of item.names) take(from, name, item);
  }
  return found;
});

/** The imports of a top-level declaration, through any barrels and under any name. */
export function bindingsOf(index: CodeIndex, path: string, name: string): Binding[] {
  return importers(index).bindings.get(keyOf({ path, name })) ?? [];
}

/** The files that could reach a top-level declaration as a member of its module, each with the member's name. */
export function moduleHoldersOf(index: CodeIndex, path: string, name: string): [path: string, member: string][] {
  const { aliases, wholes } = importers(index);
  const modules = [...wholes.keys()];
  return unique(aliases.get(keyOf({ path, name })) ?? []).flatMap((member) => {
    const exportsIt = (module: string): boolean => exportsAs(index, module, member, path, name);
    const exporting = modules.filter(exportsIt);
    // `export * as inner from` puts one module inside another.
    const nesting = modules.filter((module) =>
      index.files
        .get(module)
        ?.imports.some((item) => item.kind === "reexport" && item.names[0]?.as && item.paths.some(exportsIt)),
    );
    const holders = new Set([...exporting, ...nesting].flatMap((module) => wholes.get(module) ?? []));
    return [...holders].map((holder): [string, string] => [holder, member]);
  });
}

/** The other files that an import of this one stands for too: its typings, or its like for another platform. */
export function twinsOf(index: CodeIndex, path: string): string[] {
  const imports = importersOf(index, path).flatMap((importer) => index.files.get(importer)?.imports ?? []);
  const shared = imports.flatMap(({ paths, pattern }) => (!pattern && paths.includes(path) ? paths : []));
  return unique(shared).filter((other) => other !== path);
}

/** These files and all that import them, however indirectly: no other can hold a value of their types. */
export function filesSeeing(index: CodeIndex, paths: Iterable<string>): Set<string> {
  const seeing = new Set(paths);
  for (const path of seeing) {
    if (index.files.get(path)?.traits.ambient) return new Set(index.files.keys());
    for (const importer of importersOf(index, path)) seeing.add(importer);
  }
  return seeing;
}
