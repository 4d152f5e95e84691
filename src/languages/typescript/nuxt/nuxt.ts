// Nuxt's aliases and auto-imports. Nuxt writes them to `.nuxt/`, which is not committed, so they are worked out again.
import { posix } from "node:path";
import { readSource } from "../../../platform/files.js";
import { memoize } from "../../../platform/memo.js";
import { foldersAbove, isWithin, parentOf } from "../../../platform/paths.js";
import type { Alias, Import } from "../../model.js";
import { isNuxtConfig } from "../resolve/aliases.js";
import { asObject, joinPath, type Tree } from "../resolve/tree.js";
import { componentOffers, layersOf, scriptOffers, type Layer, type Offers } from "./app.js";
import { freeNames } from "./free-names.js";

/** The modules that give the same names to a file that asks for them. */
const VIRTUAL = /^#(imports|components)$/;

export class Nuxt {
  private readonly layersOf = memoize((root: string) => layersOf(this.tree, root));
  private readonly serverOffers = memoize((root: string) => scriptOffers(this.tree, this.layersOf(root), true));
  private readonly appOffers = memoize((root: string): Offers => {
    const layers = this.layersOf(root);
    return new Map([...componentOffers(this.tree, layers), ...scriptOffers(this.tree, layers, false)]);
  });
  private readonly roots: Set<string>;

  constructor(private readonly tree: Tree) {
    this.roots = new Set(tree.project.paths.filter(isNuxtConfig).map(parentOf));
  }

  aliasesFor(folder: string): Alias[] {
    const app = this.appOf(folder);
    if (!app) return [];
    const { root, source } = app;
    const table = { "~": source, "@": source, "~~": root, "@@": root, "#shared": joinPath(root, "shared") };
    return Object.entries(table).map(([find, replacement]) => ({ find, replacement, pattern: false, local: true }));
  }

  /** Whether Nuxt or one of its modules makes up what a `#name` stands for. */
  provides(folder: string, specifier: string): boolean {
    return specifier.startsWith("#") && !specifier.startsWith("#shared") && !!this.appOf(folder);
  }

  /** An import for each name that a file takes from `#imports`, or uses without any. */
  importsOf(from: string): Import[] {
    const [app, file] = [this.appOf(parentOf(from)), this.tree.project.fileAt(from)];
    if (!app || !file) return [];
    const onServer = [app.root, app.source].some((folder) => isWithin(from, joinPath(folder, "server")));
    const offers = (onServer ? this.serverOffers : this.appOffers)(app.root);
    const importOf = (offered: string, as: string, line: number): Import | [] => {
      const { path, name } = offers.get(offered) ?? {};
      if (!path || !name || path === from) return [];
      const specifier = `./${posix.relative(`/${parentOf(from)}`, `/${path}`)}`.replace(/^\.\/(?=\.\.\/)/, "");
      return { specifier, line, kind: "static", typeOnly: false, names: [{ name, as }], paths: [], implicit: true };
    };
    const asked = file.imports.filter(({ specifier }) => VIRTUAL.test(specifier));
    const mayUse = from.endsWith(".vue") || [...offers.keys()].some((name) => file.mentions(name));
    const isOn =
      !("autoImport" in asObject(app.settings.imports)) || asObject(app.settings.imports).autoImport === true;
    const text = mayUse ? readSource(this.tree.project.root, from) : undefined;
    const isWanted = (name: string): boolean =>
      offers.has(name) && (isOn || offers.get(name)?.path.endsWith(".vue") === true);
    return [
      ...asked.flatMap(({ names, line }) => names.flatMap(({ name, as }) => importOf(name, as ?? name, line))),
      ...[...(text ? freeNames(from, text, isWanted) : [])].flatMap(([name, line]) => importOf(name, name, line)),
    ];
  }

  /** A folder in `layers/` belongs to the app above it, and sees all that the app has. */
  private appOf(folder: string): Layer | undefined {
    const root = foldersAbove(folder).find(
      (above) =>
        this.roots.has(above) && !(/(^|\/)layers\/[^/]+$/.test(above) && this.roots.has(parentOf(parentOf(above)))),
    );
    return root === undefined ? undefined : this.layersOf(root)[0];
  }
}
