import { covers, fixedPart } from "../../../graph/ownership.js";
import { memoize } from "../../../platform/memo.js";
import { foldersAbove, isWithin, parentOf } from "../../../platform/paths.js";
import { splitSpecifier, type Packages } from "./packages.js";
import { asObject, asStrings, joinPath, type Json, type Tree } from "./tree.js";

/** A tsconfig with its bases folded in. Every path is root-relative. */
export interface Tsconfig {
  baseUrl?: string;
  paths?: Json;
  /** The folder of the config that gave `paths`, which they start at without a `baseUrl`. */
  pathsFolder?: string;
  rootDirs?: string[];
  rootDir?: string;
  outDir?: string;
  declarationDir?: string;
  moduleSuffixes?: string[];
  include?: string[];
  exclude?: string[];
  files?: string[];
}

/** Finds the config that each file is compiled under. */
export class Tsconfigs {
  private readonly inFolder = memoize((folder: string) => this.readFolder(folder));
  private builds?: { output: string; roots: string[] }[];

  constructor(
    private readonly tree: Tree,
    private readonly packages: Packages,
  ) {}

  /** The nearest config that includes the file; for a file that none does, all those above it, nearest first. */
  configsFor(file: string): Tsconfig[] {
    const all = foldersAbove(parentOf(file)).flatMap((folder) => this.inFolder(folder));
    const own = all.find(
      ({ files, include, exclude }) =>
        files?.includes(file) ||
        (include?.some((pattern) => covers(pattern, file)) && !exclude?.some((pattern) => covers(pattern, file))),
    );
    return own ? [own] : all;
  }

  /** Where the source of a path in some config's `outDir` may be, under the name that an import would give it. */
  sourcesOf(built: string): string[] {
    this.builds ??= this.tree.project.paths
      .filter((path) => /(^|\/)tsconfig[\w.-]*\.json$/.test(path))
      .flatMap((path) => {
        const { outDir, declarationDir, rootDir, include = [], files = [] } = this.read(path, parentOf(path), []);
        // Without a `rootDir`, the compiler takes the folder that holds all its input.
        const roots = rootDir ? [rootDir] : [...include.map(fixedPart), ...files.map(parentOf), parentOf(path)];
        return asStrings([outDir, declarationDir]).map((output) => ({ output, roots }));
      })
      .sort((a, b) => b.output.length - a.output.length);
    const emitted = built.replace(/\.d\.([cm]?)ts$/, ".$1js");
    return this.builds
      .filter(({ output }) => isWithin(built, output))
      .flatMap(({ output, roots }) =>
        roots.map((root) => joinPath(root, emitted.slice(output === "." ? 0 : output.length))),
      );
  }

  /** A folder's config and those it references. */
  private readFolder(folder: string): Tsconfig[] {
    const usual = ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"].map((name) => joinPath(folder, name));
    const paths = new Set(usual.filter((path) => this.tree.has(path)).slice(0, 1));
    for (const path of paths) {
      for (const reference of [this.tree.json(path)?.references].flat()) {
        const [target] = asStrings(asObject(reference).path).map((named) => joinPath(parentOf(path), named));
        if (target) paths.add(this.tree.has(target) ? target : joinPath(target, "tsconfig.json"));
      }
    }
    return [...paths].map((path) => {
      const config = this.read(path, parentOf(path), []);
      return config.files || config.include ? config : { ...config, include: [parentOf(path)] };
    });
  }

  private baseOf(folder: string, named: string): string | undefined {
    const [name, subpath] = splitSpecifier(named);
    const own = named.startsWith(".") ? undefined : this.packages.folderOf(folder, name);
    const places = named.startsWith(".")
      ? [joinPath(folder, named)]
      : own
        ? [joinPath(own, subpath), ...asStrings(this.packages.entry(own, subpath))]
        : foldersAbove(folder).map((above) => joinPath(above, `node_modules/${named}`));
    return places
      .flatMap((place) => [place, `${place}.json`, joinPath(place, "tsconfig.json")])
      .find((path) => path.endsWith(".json") && this.tree.json(path));
  }

  private read(path: string, configDir: string, chain: string[]): Tsconfig {
    const json = this.tree.json(path);
    if (!json || chain.includes(path)) return {};
    const folder = parentOf(path);
    const config: Tsconfig = {};
    for (const named of asStrings(json.extends)) {
      const base = this.baseOf(folder, named);
      if (base) Object.assign(config, this.read(base, configDir, [...chain, path]));
    }
    const place = (value: string): string =>
      value.startsWith("${configDir}") ? joinPath(configDir, value.slice(12)) : joinPath(folder, value);
    const { paths, rootDirs, moduleSuffixes, ...options } = asObject(json.compilerOptions);
    for (const key of ["baseUrl", "rootDir", "outDir", "declarationDir"] as const) {
      if (typeof options[key] === "string") config[key] = place(options[key]);
    }
    if (moduleSuffixes) config.moduleSuffixes = asStrings(moduleSuffixes).filter(Boolean);
    if (rootDirs) config.rootDirs = asStrings(rootDirs).map(place);
    if (paths) {
      // A leading slash marks a target as root-relative.
      const target = (value: string): string => (value.startsWith("${configDir}") ? `/${place(value)}` : value);
      const rows = Object.entries(asObject(paths)).map(
        ([key, values]) => [key, asStrings(values).map(target)] as const,
      );
      Object.assign(config, { paths: Object.fromEntries(rows), pathsFolder: folder });
    }
    for (const key of ["include", "exclude", "files"] as const) {
      if (json[key]) config[key] = asStrings(json[key]).map(place);
    }
    return config;
  }
}
