// What a Nuxt app gives its files with no import: from its folders and from the settings that are written out.
import picomatch from "picomatch/posix.js";
import { isWithin, nameOf, parentOf } from "../../../platform/paths.js";
import { reexportsIn } from "../../import-graph.js";
import { isNuxtConfig } from "../resolve/aliases.js";
import { asObject, asStrings, joinPath, type Json, type Tree } from "../resolve/tree.js";
import { exportedData } from "../syntax/exported-data.js";
import { pascalCase } from "../syntax/templates.js";

/** By the name that other files use: the file, and its name for it. */
export type Offers = Map<string, { path: string; name: string }>;

/** An app, or a folder that it extends. */
export interface Layer {
  root: string;
  /** Where its pages and components are. */
  source: string;
  settings: Json;
}

const SCRIPT = /(?<!\.d|\.test|\.spec)\.([cm]?[jt]s|[jt]sx)$/;

function layerAt(tree: Tree, root: string): Layer {
  const config = tree.findFile(joinPath(root, "nuxt.config"));
  const settings = asObject([config && exportedData(config, tree.project.readConfig(config) ?? "")].flat()[0]);
  // Nuxt 4 keeps the app in `app/`, where Nuxt 3 had only a few options.
  const hasAppFolder = ["app.vue", "pages", "components", "composables", "layouts", "utils"]
    .map((name) => joinPath(root, `app/${name}`))
    .some((path) => tree.has(path) || tree.hasFolder(path));
  return { root, source: joinPath(root, asStrings(settings.srcDir)[0] ?? (hasAppFolder ? "app" : ".")), settings };
}

/** The app in a folder, then those of its layers that are in the project. */
export function layersOf(tree: Tree, root: string): Layer[] {
  const local = tree.project.paths.filter(isNuxtConfig).map(parentOf);
  const roots = new Set([root]);
  const layers: Layer[] = [];
  for (const next of roots) {
    const layer = layerAt(tree, next);
    const named = asStrings(layer.settings.extends).map((path) => joinPath(next, path));
    for (const other of local)
      if (named.includes(other) || parentOf(other) === joinPath(next, "layers")) roots.add(other);
    layers.push(layer);
  }
  return layers;
}

function placeOf({ root, source }: Layer, path: string): string {
  return joinPath(/^(~~|@@)/.test(path) ? root : source, path.replace(/^[~@]{1,2}\//, ""));
}

/** The names that a file exports, its default under the name of the file. */
function offersOf(tree: Tree, path: string, seen = new Set<string>()): [local: string, exported: string][] {
  if (seen.has(path)) return [];
  seen.add(path);
  // Reading it this way has all imports resolved again when it changes.
  tree.project.readConfig(path);
  const { imports = [], exports = [] } = tree.project.fileAt(path) ?? {};
  const stem = nameOf(path.replace(/(\/index)?\.\w+$/, ""));
  const names = [...exports.map(([name]) => name), ...reexportsIn(imports).map(({ name }) => name)];
  return names.flatMap((name): [string, string][] => {
    if (name === "default") return [[stem.replace(/[-_.](\w)/g, (_, letter: string) => letter.toUpperCase()), name]];
    if (!name.startsWith("* from ")) return [[name, name]];
    const next = tree.find(joinPath(parentOf(path), name.slice("* from ".length)));
    return next ? offersOf(tree, next, seen).filter(([, exported]) => exported !== "default") : [];
  });
}

/** Composables and utilities. The server has its own, and both sides have those of `shared/`. */
export function scriptOffers(tree: Tree, layers: Layer[], onServer: boolean): Offers {
  const offers: Offers = new Map();
  for (const layer of layers.toReversed()) {
    const { root, source, settings } = layer;
    const stores = asStrings(settings.modules).includes("@pinia/nuxt") ? ["stores"] : [];
    const own = onServer
      ? [joinPath(root, "server/utils/**"), joinPath(source, "server/utils/**")]
      : ["composables", "utils", ...stores, ...asStrings(asObject(settings.imports).dirs)].map((dir) =>
          placeOf(layer, dir),
        );
    const folders = [joinPath(root, "shared/utils"), joinPath(root, "shared/types"), ...own];
    const isScanned = picomatch(folders.flatMap((folder) => [folder, `${folder}/*`]));
    for (const path of tree.project.paths.filter((one) => SCRIPT.test(one) && isScanned(one)))
      for (const [local, name] of offersOf(tree, path)) offers.set(local, { path, name });
  }
  return offers;
}

const wordsOf = (text: string): string[] => pascalCase(text).match(/[A-Z]+(?![a-z])\d*|[A-Z]?[^A-Z]+/g) ?? [];

/** `base/form/Button.vue` is `BaseFormButton`, and so is `base/form/FormButton.vue`. */
function componentName(folders: string[], stem: string): string {
  const [prefix, own] = [folders.flatMap(wordsOf), wordsOf(stem)];
  const repeated = prefix.findIndex((_, at) => prefix.slice(at).every((word, next) => word === own[next]));
  return [...(repeated < 0 ? prefix : prefix.slice(0, repeated)), ...own].join("");
}

export function componentOffers(tree: Tree, layers: Layer[]): Offers {
  const offers: Offers = new Map();
  for (const layer of layers.toReversed()) {
    const { components } = layer.settings;
    const listed = [asObject(components).dirs ?? (Array.isArray(components) ? components : [])].flat();
    const dirs = (listed.length > 0 ? listed : ["components/global", "components/islands", "components"]).map((dir) =>
      typeof dir === "string" ? { path: dir } : asObject(dir),
    );
    const taken = new Set<string>();
    for (const dir of dirs) {
      const folder = placeOf(layer, asStrings(dir.path)[0] ?? "components");
      for (const path of tree.project.paths) {
        if (taken.has(path) || !isWithin(path, folder) || !(path.endsWith(".vue") || SCRIPT.test(path))) continue;
        taken.add(path);
        const parts = path
          .slice(folder.length + 1)
          .replace(/(\/index)?(\.(client|server|global|island))*\.\w+$/, "")
          .split("/");
        const folders = "pathPrefix" in dir && dir.pathPrefix !== true ? [] : parts.slice(0, -1);
        const name = componentName([...asStrings(dir.prefix), ...folders], parts.at(-1) ?? "");
        for (const local of [name, `Lazy${name}`]) offers.set(local, { path, name: "default" });
      }
    }
  }
  return offers;
}
