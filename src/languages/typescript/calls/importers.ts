// Narrows a question to the files that can matter, before any of them is parsed.
import { memoizeWeakly } from "../../../platform/memo.js";
import { append } from "../../../platform/order.js";
import { importersOf, originOf } from "../../import-graph.js";
import type { CodeIndex } from "../../model.js";

/** An import of one declaration. Without `local`, it is only passed on. */
export interface Binding {
  path: string;
  line: number;
  local?: string;
}

interface Importers {
  /** By the declaring file and name. */
  bindings: Map<string, Binding[]>;
  /** The names that each declaration is exported under, by the same key. */
  aliases: Map<string, string[]>;
  /** The files that hold a whole module as a value, by that module. */
  wholes: Map<string, string[]>;
}

const importers = memoizeWeakly((index: CodeIndex): Importers => {
  const found: Importers = { bindings: new Map(), aliases: new Map(), wholes: new Map() };
  for (const { path, imports, exports } of index.files.values()) {
    const alias = (exported: string): void => {
      const origin = originOf(index, path, exported);
      if (origin) append(found.aliases, `${origin.path}\0${origin.name}`, exported);
    };
    for (const [exported] of exports) alias(exported);
    for (const { paths, names, kind, line } of imports) {
      const [from] = paths;
      if (!from) continue;
      for (const { name, as } of names) {
        const passedOn = kind === "reexport";
        if (passedOn && as) alias(as);
        const origin = originOf(index, from, name);
        if (!passedOn && (!origin || origin.name === "*")) append(found.wholes, origin?.path ?? from, path);
        // `const a = require("./a")` names what `module.exports` holds.
        const named = name === "*" && kind === "require" ? originOf(index, from, "default") : origin;
        const local = passedOn ? undefined : (as ?? name);
        if (named && named.name !== "*") append(found.bindings, `${named.path}\0${named.name}`, { path, line, local });
      }
    }
  }
  return found;
});

/** The imports of a top-level declaration, through any barrels and under any name. */
export function bindingsOf(index: CodeIndex, path: string, name: string): Binding[] {
  return importers(index).bindings.get(`${path}\0${name}`) ?? [];
}

/** The files that could reach a top-level declaration as a member of its module, each with the member's name. */
export function moduleHoldersOf(index: CodeIndex, path: string, name: string): [path: string, member: string][] {
  const { aliases, wholes } = importers(index);
  const modules = [...wholes.keys()];
  return [...new Set(aliases.get(`${path}\0${name}`))].flatMap((member) => {
    const exporting = new Set(
      modules.filter((module) => {
        const origin = originOf(index, module, member);
        return origin?.path === path && origin.name === name;
      }),
    );
    // `export * as inner from` puts one module inside another.
    const nesting = modules.filter((module) =>
      index.files
        .get(module)
        ?.imports.some((item) => item.kind === "reexport" && item.names[0]?.as && exportsIt(item.paths[0], member)),
    );
    const holders = new Set([...exporting, ...nesting].flatMap((module) => wholes.get(module) ?? []));
    return [...holders].map((holder): [string, string] => [holder, member]);
  });

  function exportsIt(module: string | undefined, member: string): boolean {
    return module !== undefined && originOf(index, module, member)?.path === path;
  }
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
