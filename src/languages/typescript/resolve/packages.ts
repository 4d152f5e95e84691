import { memoize } from "../../../platform/memo.js";
import { groupBy, unique } from "../../../platform/order.js";
import { foldersAbove, isWithin, nameOf, parentOf } from "../../../platform/paths.js";
import { isFixture, usualRole } from "../../../context/usual-roles.js";
import { DENO_CONFIGS } from "./deno.js";
import { asObject, asStrings, joinPath, matchStar, type Json, type Tree } from "./tree.js";

const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs)\/(?:(?:types|esm?|cjs|mjs|src)\/)?/;
/** Where a folder has several, the later one wins. */
const MANIFESTS = [...DENO_CONFIGS, "package.json"];
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

/** `["@a/b", "./c"]` for `@a/b/c`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const name = /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;
  return [name, `.${specifier.slice(name.length)}`];
}

/** Every path under a value of `exports` or `imports`. Which condition holds is unknown, so all are tried. */
function targetsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(targetsOf);
  const { types, ...conditions } = asObject(value);
  const last = ([name]: [string, unknown]): number => Number(!/source|^(import|module|node|default)$/.test(name));
  const ordered = Object.entries(conditions).sort((a, b) => last(a) - last(b));
  return [...ordered.map(([, target]) => target), ...(types ? [types] : [])].flatMap(targetsOf);
}

/** The project's own packages, found by their manifests, so that no `node_modules` is needed. */
export class Packages {
  private byName?: Map<unknown, string[]>;

  private readonly manifest = memoize((folder: string): Json | undefined => {
    const paths = MANIFESTS.map((name) => joinPath(folder, name)).filter((path) => this.tree.has(path));
    return paths.length > 0
      ? Object.fromEntries(paths.flatMap((path) => Object.entries(this.tree.json(path) ?? {})))
      : undefined;
  });

  /** `sourcesOf` says where the source of a built file may be. */
  constructor(
    private readonly tree: Tree,
    private readonly sourcesOf: (built: string) => string[] = () => [],
  ) {}

  /** The nearest declaration of `name` as a dependency, at or above a folder. */
  declared(from: string, name: string): { folder: string; range: string } | undefined {
    for (const folder of foldersAbove(from)) {
      const manifest = this.manifest(folder);
      const [range] = asStrings(manifest && DEPENDENCY_FIELDS.map((field) => asObject(manifest[field])[name]));
      if (range !== undefined) return { folder, range };
    }
    return undefined;
  }

  /** The folder of the project's own package that `name` means, seen from a folder. */
  folderOf(from: string, name: string): string | undefined {
    const declared = this.declared(from, name);
    const linked = /^(?:file:|link:|workspace:(?=\.))(.*)/.exec(declared?.range ?? "")?.[1];
    if (declared && linked !== undefined) {
      const folder = joinPath(declared.folder, linked);
      return this.manifest(folder) ? folder : undefined;
    }
    this.byName ??= groupBy(
      unique(this.tree.project.paths.filter((path) => MANIFESTS.includes(nameOf(path))).map(parentOf)),
      (folder) => this.manifest(folder)?.name,
    );
    // A fixture or an example may take the name of a published package.
    const isReal = (folder: string): boolean =>
      declared?.range.startsWith("workspace:") ||
      (isWithin(from, folder) ? !!this.manifest(folder)?.exports || !declared : !isStandIn(`${folder}/`));
    const folders = (this.byName.get(name) ?? []).filter(isReal).sort((a, b) => a.length - b.length);
    return foldersAbove(from).flatMap((above) => folders.filter((folder) => isWithin(folder, above)))[0];
  }

  /** The file behind a subpath of a package: `.` or `./a`. */
  entry(folder: string, subpath: string): string | undefined {
    const { exports, source, module, main, types } = this.manifest(folder) ?? {};
    const table = Object.keys(asObject(exports))[0]?.startsWith(".") ? asObject(exports) : { ".": exports };
    const usual =
      subpath === "." ? [...asStrings([source, module, main, types]), "src", "."] : [subpath, `src/${subpath}`];
    return this.firstFile(folder, starTargets(table, subpath)) ?? this.firstFile(folder, usual);
  }

  /** What a `#name` stands for in the nearest package: a file, or another package. */
  subpathImport(from: string, specifier: string): { path?: string; specifier?: string } {
    const folder = this.nearest(from);
    const targets = starTargets(asObject(this.manifest(folder)?.imports), specifier);
    const local = targets.filter((target) => target.startsWith("."));
    return { path: this.firstFile(folder, local), specifier: targets.find((target) => /^[^.#]/.test(target)) };
  }

  /** The folder that `#name/` stands for. */
  subpathFolder(from: string, start: string): string | undefined {
    const folder = this.nearest(from);
    const [target] = starTargets(asObject(this.manifest(folder)?.imports), `${start}*`);
    return target && parentOf(joinPath(folder, target));
  }

  private nearest(from: string): string {
    return foldersAbove(from).find((above) => this.manifest(above)) ?? ".";
  }

  /** Manifests name build output, which is seldom in the tree, so its source is looked for too. */
  private firstFile(folder: string, targets: string[]): string | undefined {
    const stems = targets.map((target) => target.replace(/(\.d)?\.[cm]?[jt]s$/, ""));
    const built = stems.filter((stem) => BUILD_FOLDER.test(stem));
    const sources = ["src/", ""].flatMap((base) => built.map((stem) => stem.replace(BUILD_FOLDER, base)));
    const typings = targets.filter((target) => /\.d\.[cm]?ts$/.test(target));
    const inFolder = (paths: string[]): string[] => paths.map((path) => joinPath(folder, path));
    return (
      this.tree.findFirst(inFolder(targets.filter((target) => !typings.includes(target)))) ??
      this.tree.findFirst(inFolder(targets).flatMap(this.sourcesOf)) ??
      this.tree.findFirst(inFolder([...sources, ...typings]))
    );
  }
}

function isStandIn(folder: string): boolean {
  return usualRole(`${folder}package.json`) === "test" || isFixture(folder) || /(^|\/)templates?\//.test(folder);
}

function starTargets(table: Json, name: string): string[] {
  const match = matchStar(table, name);
  return match ? targetsOf(match.value).map((target) => target.split("*").join(match.star)) : [];
}
