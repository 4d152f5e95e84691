import { memoize } from "../../../platform/memo.js";
import { foldersAbove, isWithin, parentOf } from "../../../platform/paths.js";
import { asObject, asStrings, joinPath, type Json, type Tree } from "./tree.js";

export const DENO_CONFIGS = ["deno.json", "deno.jsonc"];

interface ImportMap {
  /** Where its relative targets start. */
  folder: string;
  table: Json;
}

/** The name of a key, or with a final slash all below it. The longest key wins. */
function mapped(table: Json, specifier: string): string | undefined {
  const [key] = Object.keys(table)
    .filter((name) => specifier === name || specifier.startsWith(name.endsWith("/") ? name : `${name}/`))
    .sort((a, b) => b.length - a.length);
  return key === undefined ? undefined : asStrings(table[key])[0]?.concat(specifier.slice(key.length));
}

/** Deno's import maps. A workspace member's own comes before that of the root. */
export class ImportMaps {
  private readonly seenFrom = memoize((from: string) =>
    foldersAbove(from).flatMap((folder) => this.read(folder, from)),
  );

  constructor(private readonly tree: Tree) {}

  /** What a specifier stands for: a path from the root, or another specifier. */
  lookUp(from: string, specifier: string): { path: string } | { specifier: string } | undefined {
    for (const { folder, table } of this.seenFrom(from)) {
      const target = mapped(table, specifier);
      if (target !== undefined)
        return target.startsWith(".") ? { path: joinPath(folder, target) } : { specifier: target };
    }
    return undefined;
  }

  private read(home: string, from: string): ImportMap[] {
    const config = [...DENO_CONFIGS, "import_map.json"]
      .map((name) => joinPath(home, name))
      .find((path) => this.tree.has(path));
    if (!config) return [];
    const [path = config] = asStrings(this.tree.json(config)?.importMap).map((named) => joinPath(home, named));
    const { imports, scopes } = (this.tree.has(path) && this.tree.json(path)) || {};
    const folder = parentOf(path);
    const scoped = Object.entries(asObject(scopes))
      .filter(([scope]) => isWithin(from, joinPath(folder, scope)))
      .sort(([a], [b]) => b.length - a.length);
    return [...scoped.map(([, table]) => table), imports].map((table) => ({ folder, table: asObject(table) }));
  }
}
