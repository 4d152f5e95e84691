import { isBuiltin } from "node:module";
import { memoize } from "../../../platform/memo.js";
import { groupBy } from "../../../platform/order.js";
import { foldersAbove, isWithin, normalisePath, parentOf } from "../../../platform/paths.js";
import type { ProjectTree, Resolution, Resolver } from "../../language.js";
import type { Alias, Import } from "../../model.js";
import { applyAlias, isNuxtConfig, svelteKitAliases } from "./aliases.js";
import { ImportMaps } from "./deno.js";
import { Packages, splitSpecifier } from "./packages.js";
import { filesMatching } from "./patterns.js";
import { asStrings, joinPath, matchStar, Tree } from "./tree.js";
import { Tsconfigs, type Tsconfig } from "./tsconfig.js";
import { PLATFORM_SUFFIXES, platformFiles, withTypings } from "./variants.js";

/** Where an import stands, and how a path that it leads to becomes files. */
interface Place {
  folder: string;
  configs: Tsconfig[];
  find(path: string, folderOnly?: boolean): string[];
}

/** The files that were found; else what an import without any counts as. */
const filesOr = (paths: string[], otherwise: Resolution): Resolution => (paths.length > 0 ? paths : otherwise);

/** Resolves imports as the compiler and bundlers would, from the list of files and each config's aliases. */
export async function createResolver(project: ProjectTree): Promise<Resolver> {
  const tree = new Tree(project);
  // It needs the compiler, which resolving otherwise does not.
  const nuxt = project.paths.some(isNuxtConfig) ? new (await import("../nuxt/nuxt.js")).Nuxt(tree) : undefined;
  const tsconfigs = new Tsconfigs(tree, new Packages(tree));
  const packages = new Packages(tree, (built) => tsconfigs.sourcesOf(built));
  const importMaps = new ImportMaps(tree);
  const aliasesByFolder = groupBy(project.aliases, ([config]) => parentOf(config));
  const sourceFolders = new Set(project.paths.map((path) => /^(?:src\/)?([^/]+)\//.exec(path)?.[1]));
  const known = new Map<Tsconfig | undefined, Map<string, Resolution>>();
  const isNative = memoize((folder: string) =>
    ["react-native", "expo"].some((name) => packages.declared(folder, name)),
  );

  function filesAt({ folder, configs }: Place, path: string, folderOnly = false): string[] {
    const plain = tree.find(path, folderOnly);
    // Outside React Native, `api.web.ts` beside `api.ts` is just another file.
    const suffixes = configs[0]?.moduleSuffixes ?? (!plain || isNative(folder) ? PLATFORM_SUFFIXES : []);
    const variants =
      suffixes.length > 0 ? platformFiles(tree, folderOnly ? joinPath(path, "index") : path, suffixes) : [];
    const found = [...(plain ? withTypings(tree, plain) : []), ...variants];
    return found.length > 0 ? found : asStrings(tree.findFirst(tsconfigs.sourcesOf(path)));
  }

  function firstOf(place: Place, targets: string[]): string[] {
    let found: string[] = [];
    for (const target of targets) if (found.length === 0) found = place.find(target);
    return found;
  }

  function relative(place: Place, specifier: string): Resolution {
    const target = joinPath(place.folder, specifier);
    if (/(^|\/)node_modules\//.test(target)) return "external";
    const found = place.find(target, /(^|\/)\.{0,2}$/.test(specifier));
    if (found.length > 0) return found;
    const rootDirs = place.configs[0]?.rootDirs ?? [];
    const home = rootDirs.find((dir) => isWithin(target, dir));
    const others = home ? rootDirs.map((dir) => joinPath(dir, target.slice(home === "." ? 0 : home.length))) : [];
    // SvelteKit generates a route's `$types`.
    return filesOr(firstOf(place, others), /\/\$types(\.js)?$/.test(specifier) ? "external" : "unresolved");
  }

  function byTsconfig(place: Place, specifier: string): Resolution {
    let claimed = false;
    for (const { paths: table = {}, baseUrl, pathsFolder = "." } of place.configs) {
      const { value, star = "", key } = matchStar(table, specifier) ?? {};
      const targets = asStrings(value).map((target) =>
        joinPath(target.startsWith("/") ? "." : (baseUrl ?? pathsFolder), target.split("*").join(star)),
      );
      claimed ||= key !== "*" && targets.some((target) => !target.includes("node_modules"));
      const found = firstOf(place, baseUrl ? [...targets, joinPath(baseUrl, specifier)] : targets);
      if (found.length > 0) return found;
    }
    return claimed ? "unresolved" : "external";
  }

  const aliasesFor = memoize((folder: string): Alias[] => [
    ...foldersAbove(folder)
      .flatMap((above) => aliasesByFolder.get(above) ?? [])
      .flatMap(([, rows]) => rows),
    ...svelteKitAliases(tree, packages, folder),
    ...(nuxt?.aliasesFor(folder) ?? []),
  ]);

  function byAlias(place: Place, specifier: string): Resolution {
    for (const alias of aliasesFor(place.folder)) {
      const target = applyAlias(alias, specifier);
      if (target === undefined) continue;
      if (!alias.local) return byPackage(place.folder, target);
      return filesOr(place.find(normalisePath(target)), target.includes("node_modules") ? "external" : "unresolved");
    }
    return "external";
  }

  function byPackage(folder: string, specifier: string): Resolution {
    if (specifier.startsWith("#")) {
      const { path, specifier: other } = packages.subpathImport(folder, specifier);
      return path ? withTypings(tree, path) : other ? byPackage(folder, other) : "unresolved";
    }
    const [name, subpath] = splitSpecifier(specifier);
    const home = isBuiltin(specifier) ? undefined : packages.folderOf(folder, name);
    if (home === undefined) return "external";
    const path = packages.entry(home, subpath);
    return path ? withTypings(tree, path) : "unresolved";
  }

  /** Deno takes `jsr:@a/b@1` from the workspace, if that has such a member. */
  function byScheme(folder: string, specifier: string): Resolution {
    const [, name, subpath = ""] = /^jsr:\/?(@[^/]+\/[^/@]+)[^/]*(.*)/.exec(specifier) ?? [];
    return name ? byPackage(folder, name + subpath) : "external";
  }

  function bare(place: Place, specifier: string): Resolution {
    const { folder } = place;
    const mapped = importMaps.lookUp(folder, specifier);
    if (mapped)
      return "path" in mapped ? filesOr(place.find(mapped.path), "unresolved") : byScheme(folder, mapped.specifier);
    if (/^[a-z][\w+.-]*:/i.test(specifier)) return byScheme(folder, specifier);
    const [name] = splitSpecifier(specifier);
    let claimed = false;
    for (const attempt of [byTsconfig, byAlias]) {
      const result = attempt(place, specifier);
      if (Array.isArray(result)) return result;
      claimed ||= result === "unresolved";
    }
    // Vite serves `/src/a` from the folder of its config.
    if (specifier.startsWith("/"))
      return filesOr(
        firstOf(
          place,
          foldersAbove(folder).map((above) => joinPath(above, specifier)),
        ),
        "external",
      );
    const own = byPackage(folder, specifier);
    if (own === "unresolved" && nuxt?.provides(folder, specifier)) return "external";
    if (own !== "external") return own;
    if (isBuiltin(specifier) || packages.declared(folder, name)) return "external";
    const looksLocal = /^(@\/|~|\$lib\b)/.test(specifier) || (name !== specifier && sourceFolders.has(name));
    return claimed || looksLocal ? "unresolved" : "external";
  }

  const resolve = (place: Place, specifier: string): Resolution =>
    (/^\.\.?([\\/]|$)/.test(specifier) ? relative : bare)(place, specifier);

  function byPattern(from: string, place: Place, item: Import): Resolution {
    const amongFolders = { ...place, find: (path: string) => (tree.hasFolder(path) ? [path] : []) };
    if (item.specifier.includes("node_modules/")) return "external";
    const files = filesMatching(project.paths, item, (start) => {
      const found = resolve(amongFolders, start);
      const folder = Array.isArray(found) ? found.find((path) => tree.hasFolder(path)) : undefined;
      return folder ?? (start.startsWith("#") ? packages.subpathFolder(place.folder, start) : undefined);
    });
    return filesOr(
      files.filter((path) => path !== from),
      "unresolved",
    );
  }

  const placeOf = memoize((from: string): Place => {
    const place: Place = {
      folder: parentOf(from.normalize("NFC")),
      configs: tsconfigs.configsFor(from),
      find: (path, folderOnly) => filesAt(place, path, folderOnly),
    };
    return place;
  });

  function resolveImport(from: string, typed: string, item: Import): Resolution {
    const place = placeOf(from);
    if (item.pattern) return byPattern(from, place, item);
    // Bundlers take loaders before a `!` and options after a `?`.
    const specifier = /^[a-z][\w+.-]*:/i.test(typed)
      ? typed
      : typed.slice(typed.lastIndexOf("!") + 1).replace(/(?<=.)\?.*$/, "");
    const answers = known.get(place.configs[0]) ?? new Map<string, Resolution>();
    const key = `${place.folder}\0${specifier}`;
    const answer = answers.get(key) ?? resolve(place, specifier);
    known.set(place.configs[0], answers.set(key, answer));
    return answer;
  }

  return Object.assign(resolveImport, { implicitImports: (from: string) => nuxt?.importsOf(from) ?? [] });
}
