import { isBuiltin } from "node:module";
import { memoize } from "../../../platform/memo.js";
import { groupBy } from "../../../platform/order.js";
import { foldersAbove, isWithin, normalisePath, parentOf } from "../../../platform/paths.js";
import type { ProjectTree, Resolution, Resolver } from "../../language.js";
import type { Alias } from "../../model.js";
import { Packages, splitSpecifier } from "./packages.js";
import { asStrings, joinPath, matchStar, Tree } from "./tree.js";
import { Tsconfigs, type Tsconfig } from "./tsconfig.js";

/** The file that was found; else what an import without one counts as. */
const fileOr = (path: string | undefined, otherwise: Resolution): Resolution => (path ? [path] : otherwise);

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
export function createResolver(project: ProjectTree): Resolver {
  const tree = new Tree(project);
  const packages = new Packages(tree);
  const tsconfigs = new Tsconfigs(tree, packages);
  const aliasesByFolder = groupBy(project.aliases, ([config]) => parentOf(config));
  const sourceFolders = new Set(project.paths.map((path) => /^(?:src\/)?([^/]+)\//.exec(path)?.[1]));
  const known = new Map<Tsconfig | undefined, Map<string, Resolution>>();

  function relative(folder: string, specifier: string, configs: Tsconfig[]): Resolution {
    const target = joinPath(folder, specifier);
    if (/(^|\/)node_modules\//.test(target)) return "external";
    let path = tree.find(target, /(^|\/)\.{0,2}$/.test(specifier));
    const rootDirs = configs[0]?.rootDirs ?? [];
    const home = rootDirs.find((dir) => isWithin(target, dir));
    if (home)
      for (const dir of rootDirs) path ??= tree.find(joinPath(dir, target.slice(home === "." ? 0 : home.length)));
    return fileOr(path, "unresolved");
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
        if (path) return [path];
      }
    }
    return claimed ? "unresolved" : "external";
  }

  function byAlias(folder: string, specifier: string): Resolution {
    const table = foldersAbove(folder).flatMap((above) => aliasesByFolder.get(above) ?? []);
    for (const alias of table.flatMap(([, rows]) => rows)) {
      const target = applyAlias(alias, specifier);
      if (target === undefined) continue;
      if (!alias.local) return byPackage(folder, target);
      return fileOr(tree.find(normalisePath(target)), target.includes("node_modules") ? "external" : "unresolved");
    }
    return "external";
  }

  function byPackage(folder: string, specifier: string): Resolution {
    if (specifier.startsWith("#")) {
      const { path, specifier: other } = packages.subpathImport(folder, specifier);
      return path ? [path] : other ? byPackage(folder, other) : "unresolved";
    }
    const [name, subpath] = splitSpecifier(specifier);
    const home = isBuiltin(specifier) ? undefined : packages.folderOf(folder, name);
    return home === undefined ? "external" : fileOr(packages.entry(home, subpath), "unresolved");
  }

  /** Vite serves `/src/a` from the folder of its config. */
  function fromWebRoot(folder: string, specifier: string): Resolution {
    const [path] = foldersAbove(folder).flatMap((above) => tree.find(joinPath(above, specifier)) ?? []);
    return fileOr(path, "external");
  }

  function bare(folder: string, specifier: string, configs: Tsconfig[]): Resolution {
    const [name] = splitSpecifier(specifier);
    let claimed = false;
    for (const attempt of [() => byTsconfig(specifier, configs), () => byAlias(folder, specifier)]) {
      const result = attempt();
      if (Array.isArray(result)) return result;
      claimed ||= result === "unresolved";
    }
    if (specifier.startsWith("/")) return fromWebRoot(folder, specifier);
    const own = byPackage(folder, specifier);
    if (own !== "external") return own;
    if (isBuiltin(specifier) || packages.declared(folder, name)) return "external";
    const looksLocal = /^(@\/|~|\$lib\b)/.test(specifier) || (name !== specifier && sourceFolders.has(name));
    return claimed || looksLocal ? "unresolved" : "external";
  }

  const configsFor = memoize((file: string) => tsconfigs.configsFor(file));
  return (from, typed) => {
    if (/^[a-z][\w+.-]*:/i.test(typed)) return "external";
    // Bundlers take loaders before a `!` and options after a `?`.
    const specifier = typed.slice(typed.lastIndexOf("!") + 1).replace(/(?<=.)\?.*$/, "");
    const configs = configsFor(from);
    const folder = parentOf(from.normalize("NFC"));
    const answers = known.get(configs[0]) ?? new Map<string, Resolution>();
    const key = `${folder}\0${specifier}`;
    const answer =
      answers.get(key) ?? (/^\.\.?([\\/]|$)/.test(specifier) ? relative : bare)(folder, specifier, configs);
    known.set(configs[0], answers.set(key, answer));
    return answer;
  };
}
