// Cuts the source into areas along workspaces and folders. The grain follows the size of the project, and an area
// earns its place by its size or by how much work goes into it.
import type { Territory } from "../../graph/ownership.js";
import { groupBy } from "../../platform/order.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { plural } from "../../platform/text.js";
import { isSourceRoot, isTooling, stemOf } from "./conventions.js";
import { workShareOf, type Codebase } from "./codebase.js";

/** A module before it has an id. */
export interface Area {
  /** Its folder; for one that was cut out of a folder, the path of its leading file. */
  home: string;
  /** Stands in for the name of `home`. */
  name?: string;
  kind: "package" | "folder" | "part" | "aside";
  paths: string[];
  /** The source files that it owns, tests apart. */
  files: string[];
}

const MOST_AREAS = 40;
/** The share of recent work that makes even a small folder a module. */
const BUSY = 0.02;
const NEARLY_ALL = 0.9;
const LEAST_COLLECTION = 5;
const MOST_LISTED_FILES = 8;
const MOST_ASIDE_PACKAGES = 3;

/** The files below `folder` by the subfolder that holds them, or by `folder` for its own. */
export function byChild(folder: string, files: readonly string[]): Map<string, string[]> {
  const start = folder === "." ? 0 : folder.length + 1;
  return groupBy(files, (file) => (file.includes("/", start) ? file.slice(0, file.indexOf("/", start)) : folder));
}

/** An area as ownership sees it, with its paths spelled as a doc would have them. */
export function territoryOf(id: string, { paths }: Area): Territory {
  return { id, paths: paths.map(normalisePath), exclude: [] };
}

/** Loose files as paths: by name while they are few, else by extension. */
function pathsFor(files: readonly string[]): string[] {
  const kinds = groupBy(files, (file) => file.replace(/[^/]*(?=\.\w+$)/, "*"));
  return [...kinds].flatMap(([glob, same]) => (same.length > MOST_LISTED_FILES ? [glob] : same));
}

/** `coarseness` is 1 unless that would give too many areas. */
function divide(codebase: Codebase, coarseness: number): { areas: Area[]; left: string[] } {
  const areas: Area[] = [];
  const least = coarseness * Math.max(3, Math.round(Math.sqrt(codebase.product.length) / 4));
  const large = Math.max(4 * least, codebase.product.length / 8);

  /** Whether only the files around a folder import it, which makes it their detail. */
  function isDetail(folder: string, files: string[], around: string[]): boolean {
    const users = files.flatMap((file) => codebase.importers.get(file) ?? []).filter((user) => !isWithin(user, folder));
    const neighbours = new Set(around);
    return users.length > 0 && users.every((user) => neighbours.has(user));
  }

  /** Adds the areas below `folder`, and gives the files that stay with it. `isTop`: it is the root, or only wraps its code. */
  function visit(folder: string, files: string[], inPackage: boolean, isTop: boolean): string[] {
    const children = byChild(folder, files);
    let own = children.get(folder) ?? [];
    children.delete(folder);

    const isLarge = files.length > (parentOf(folder) === "." && !inPackage ? 4 * least : large);
    const isOpen = isTop || isLarge || workShareOf(codebase, files) > 0.5;
    // Many small siblings, such as plugins, are one thing to a maintainer.
    const small = [...children.values()].filter((child) => child.length < 2 * least).length;
    const isCollection = !isTop && small >= LEAST_COLLECTION && small > own.length && 3 * small > 2 * children.size;
    const staying: string[] = [];
    for (const [child, held] of children) {
      // A manifest inside a package marks an entry point or a template far more often than a workspace.
      const isPackage = !inPackage && codebase.packages.has(child);
      const isWrapper = isSourceRoot(child) || held.length >= NEARLY_ALL * files.length;
      const left = visit(child, held, inPackage || isPackage, isTop && isWrapper && !isPackage);
      const namesakes = own.filter((file) => stemOf(file) === nameOf(child));
      const all = [...left, ...namesakes];

      const isBig = all.length >= (isCollection ? 3 : 1) * least;
      const isBusy = left.length > 1 && workShareOf(codebase, left) >= (isCollection ? 3 : 1) * BUSY * coarseness;
      const isKept = !isTop && files.length < 2 * large && isDetail(child, left, own);
      const stands = isPackage
        ? held.length >= coarseness ** 2
        : !(inPackage && isWrapper) && isOpen && (isBig || isBusy) && !isKept;
      if (
        left.length > 0 &&
        (stands || (folder === "." && left.length > coarseness) || (isTop && isSourceRoot(child)))
      ) {
        areas.push({ home: child, kind: isPackage ? "package" : "folder", paths: [child, ...namesakes], files: all });
        own = own.filter((file) => !namesakes.includes(file));
      } else staying.push(...left);
    }
    return [...own, ...staying];
  }

  return { areas, left: visit(".", codebase.product, false, true) };
}

/** What is left at the top goes with the main folder, or else becomes the project's own area. */
function addLoose(areas: Area[], left: string[]): void {
  if (left.length === 0) return;
  const paths = [...byChild(".", left)].flatMap(([child, files]) => (child === "." ? pathsFor(files) : [child]));
  const main = areas.find(({ home }) => parentOf(home) === "." && isSourceRoot(home));
  if (!main) return void areas.push({ home: ".", kind: "folder", paths, files: left });
  main.paths.push(...paths);
  main.files.push(...left);
}

/** Areas for examples, docs and scripts. Those inside a product area stay with it. */
function addAsides(codebase: Codebase, areas: Area[]): void {
  const owned = new Set(areas.flatMap((area) => area.files));
  const deepestFirst = areas.toSorted((a, b) => b.home.length - a.home.length);
  const homeless: string[] = [];
  for (const file of codebase.sources.filter((one) => !owned.has(one))) {
    const area = deepestFirst.find(({ paths }) => paths.some((path) => isWithin(file, path)));
    (area?.files ?? homeless).push(file);
  }
  const tooling: Area = { home: ".", name: "tooling", kind: "aside", paths: [], files: [] };
  for (const [folder, files] of byChild(".", homeless)) {
    if (folder === "." || isTooling(codebase, folder)) {
      if (folder === ".") tooling.paths.push(...pathsFor(files));
      else tooling.paths.unshift(folder);
      tooling.files.push(...files);
      continue;
    }
    const children = [...byChild(folder, files)];
    const holdsAreas = areas.some(({ home }) => isWithin(home, folder));
    const isFewPackages =
      children.length <= MOST_ASIDE_PACKAGES &&
      children.every(([child, held]) => codebase.packages.has(child) && held.length >= 15);
    for (const [home, held] of holdsAreas || isFewPackages ? children : [[folder, files] as const]) {
      const isLoose = holdsAreas && home === folder;
      const area: Area = isLoose ? tooling : { home, kind: "aside", paths: [], files: [] };
      area.paths.push(...(isLoose ? held : [home]));
      area.files.push(...held);
      if (!isLoose) areas.push(area);
    }
  }
  if (tooling.files.length > 0) areas.push(tooling);
}

/** Areas that own every source file between them. */
export function areasOf(codebase: Codebase): Area[] {
  let divided = divide(codebase, 1);
  for (
    let coarseness = 1.25;
    divided.areas.length > MOST_AREAS && coarseness < codebase.product.length;
    coarseness *= 1.25
  ) {
    divided = divide(codebase, coarseness);
  }
  addLoose(divided.areas, divided.left);
  addAsides(codebase, divided.areas);
  return divided.areas;
}

/** Why an area is a module, for its reviewer. */
export function describeArea(codebase: Codebase, { home, kind, files }: Area): string {
  const what = {
    package: `${home} is a package`,
    folder: home === "." ? "the code at the top of the project" : `${home} is a folder of the product`,
    part: `cut out of ${parentOf(home)}, which would otherwise hold over a third of the source`,
    aside: "code beside the product",
  }[kind];
  const share = Math.round(100 * workShareOf(codebase, files));
  const size = files.length > 0 ? plural(files.length, "source file") : "tests that belong to no one module";
  return `${what}: ${size}${share > 0 ? `, ${share}% of recent work` : ""}`;
}
