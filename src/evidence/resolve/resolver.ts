import { isBuiltin } from "node:module";
import { groupBy } from "../../platform/order.js";
import { isWithin, normalisePath, parentOf } from "../../platform/paths.js";
import type { Alias, Import } from "../index/model.js";
import { Packages, splitSpecifier } from "./packages.js";
import { asStrings, foldersAbove, joinPath, matchStar, type Tree } from "./tree.js";
import { Tsconfigs, type Tsconfig } from "./tsconfig.js";

/** A project file; or nothing, for a package; or unresolved. */
type Resolution = Pick<Import, "path" | "unresolved">;

export type Resolver = (from: string, specifier: string) => Resolution;

const UNRESOLVED: Resolution = { unresolved: true };

function applyAlias({ find, pattern, replacement }: Alias, specifier: string): string | undefined {
  if (pattern) {
    try {
      const expression = new RegExp(find);
      return expression.test(specifier) ? specifier.replace(expression, replacement) : undefined;
    } catch {
      return undefined;
    }
  }
  // webpack marks an exact match with a final `$`.
  if (specifier === find || `${specifier}$` === find) return replacement;
  const prefix = find.endsWith("/") ? find : `${find}/`;
  return specifier.startsWith(prefix)
    ? `${replacement.replace(/\/$/, "")}/${specifier.slice(prefix.length)}`
    : undefined;
}

/** Resolves imports as the compiler and bundlers would, from the list of files and each config's aliases. */
export function createResolver(tree: Tree, aliases: Map<string, Alias[]>): Resolver {
  const packages = new Packages(tree);
  const tsconfigs = new Tsconfigs(tree, packages);
  const aliasesByFolder = groupBy(aliases, ([config]) => parentOf(config));
  const sourceFolders = new Set(tree.paths.map((path) => /^(?:src\/)?([^/]+)\//.exec(path)?.[1]));
  const known = new Map<Tsconfig | undefined, Map<string, Resolution>>();

  function relative(folder: string, specifier: string, configs: Tsconfig[]): Resolution {
    const target = joinPath(folder, specifier);
    if (/(^|\/)node_modules\//.test(target)) return {};
    let path = tree.find(target, /(^|\/)\.{0,2}$/.test(specifier));
    const rootDirs = configs[0]?.rootDirs ?? [];
    const home = rootDirs.find((dir) => isWithin(target, dir));
    if (home)
      for (const dir of rootDirs) path ??= tree.find(joinPath(dir, target.slice(home === "." ? 0 : home.length)));
    return path ? { path } : UNRESOLVED;
  }

  function byTsconfig(specifier: string, configs: Tsconfig[]): Resolution {
    let claimed = false;
    for (const { paths: table = {}, baseUrl, pathsFolder = "." } of configs) {
      const { value, star = "", key } = matchStar(table, specifier) ?? {};
      const targets = asStrings(value).map((target) =>
        joinPath(target.startsWith("/") ? "." : (baseUrl ?? pathsFolder), target.split("*").join(star)),
      );
      claimed ||= key !== "*" && targets.some((target) => !target.includes("node_modules"));
      for (const target of baseUrl ? [...targets, joinPath(baseUrl, specifier)] : targets) {
        const path = tree.find(target);
        if (path) return { path };
      }
    }
    return claimed ? UNRESOLVED : {};
  }

  function byAlias(folder: string, specifier: string): Resolution {
    const table = foldersAbove(folder).flatMap((above) => aliasesByFolder.get(above) ?? []);
    for (const alias of table.flatMap(([, rows]) => rows)) {
      const target = applyAlias(alias, specifier);
      if (target === undefined) continue;
      if (!alias.local) return byPackage(folder, target);
      const path = tree.find(normalisePath(target));
      return path ? { path } : target.includes("node_modules") ? {} : UNRESOLVED;
    }
    return {};
  }

  function byPackage(folder: string, specifier: string): Resolution {
    if (specifier.startsWith("#")) {
      const { path, specifier: other } = packages.subpathImport(folder, specifier);
      return path ? { path } : other ? byPackage(folder, other) : UNRESOLVED;
    }
    const [name, subpath] = splitSpecifier(specifier);
    const home = isBuiltin(specifier) ? undefined : packages.folderOf(folder, name);
    if (home === undefined) return {};
    const path = packages.entry(home, subpath);
    return path ? { path } : UNRESOLVED;
  }

  /** Vite serves `/src/a` from the folder of its config. */
  function fromWebRoot(folder: string, specifier: string): Resolution {
    const [path] = foldersAbove(folder).flatMap((above) => tree.find(joinPath(above, specifier)) ?? []);
    return path ? { path } : {};
  }

  function bare(folder: string, specifier: string, configs: Tsconfig[]): Resolution {
    const [name] = splitSpecifier(specifier);
    let claimed = false;
    for (const attempt of [() => byTsconfig(specifier, configs), () => byAlias(folder, specifier)]) {
      const result = attempt();
      if (result.path) return result;
      claimed ||= result.unresolved ?? false;
    }
    if (specifier.startsWith("/")) return fromWebRoot(folder, specifier);
    const own = byPackage(folder, specifier);
    if (own.path ?? own.unresolved) return own;
    if (isBuiltin(specifier) || packages.declared(folder, name)) return {};
    const looksLocal = /^(@\/|~|\$lib\b)/.test(specifier) || (name !== specifier && sourceFolders.has(name));
    return claimed || looksLocal ? UNRESOLVED : {};
  }

  let last: { from: string; configs: Tsconfig[] } | undefined;
  return (from, typed) => {
    if (/^[a-z][\w+.-]*:/i.test(typed)) return {};
    // Bundlers take loaders before a `!` and options after a `?`.
    const specifier = typed.slice(typed.lastIndexOf("!") + 1).replace(/(?<=.)\?.*$/, "");
    if (last?.from !== from) last = { from, configs: tsconfigs.configsFor(from) };
    const { configs } = last;
    const folder = parentOf(from.normalize("NFC"));
    const answers = known.get(configs[0]) ?? new Map<string, Resolution>();
    const key = `${folder}\0${specifier}`;
    const answer =
      answers.get(key) ?? (/^\.\.?([\\/]|$)/.test(specifier) ? relative : bare)(folder, specifier, configs);
    known.set(configs[0], answers.set(key, answer));
    return answer;
  };
}
