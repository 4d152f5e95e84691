// Puts tests with what they test, where they do not already sit beside it.
import { buildOwnership } from "../../graph/ownership.js";
import { groupBy } from "../../platform/order.js";
import { isWithin, nameOf, parentOf } from "../../platform/paths.js";
import { originsOf } from "../index/graph.js";
import { byChild, type Area } from "./areas.js";
import { isEntry, isTestFolder, stemOf } from "./roles.js";
import type { Survey } from "./survey.js";

const AGREEMENT = 0.7;

function packageOf({ packages }: Survey, path: string): string {
  let folder = parentOf(path);
  while (folder !== "." && !packages.has(folder)) folder = parentOf(folder);
  return folder;
}

function commonest<T>(items: T[]): { item: T; count: number } | undefined {
  const [group] = [...groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length);
  return group && { item: group[0], count: group.length };
}

/** Finds the product file that a test is named after: one that it imports, or else the only one in its package. */
function namesakeFinder(survey: Survey): (test: string) => string | undefined {
  const keyOf = (file: string): string =>
    (isEntry(file) ? nameOf(parentOf(file)) : stemOf(file)).toLowerCase().replace(/[-_]|s$/g, "");
  const byKey = groupBy(survey.product, keyOf);
  return (test) => {
    const namesakes = byKey.get(keyOf(test)) ?? [];
    const imports = survey.index.files.get(test)?.imports ?? [];
    const imported = imports.flatMap((item) => [item.path, ...originsOf(survey.index, item).map(({ path }) => path)]);
    const near = namesakes.filter((file) => packageOf(survey, file) === packageOf(survey, test));
    const [shallowest] = near.toSorted((a, b) => a.split("/").length - b.split("/").length);
    return (
      namesakes.find((file) => imported.includes(file)) ??
      (survey.index.files.has(test) && near.length > 1 ? undefined : shallowest)
    );
  };
}

/** Adds test paths to the areas, and an area for each top-level folder of tests that belong to none. */
export function placeTests(survey: Survey, areas: Area[]): Area[] {
  const ownership = buildOwnership(areas.map(({ paths }, at) => ({ id: String(at), paths, exclude: [] })));
  const areaOf = (file?: string): Area | undefined =>
    file === undefined ? undefined : areas[Number(ownership.ownerOf(file))];
  const namesakeOf = namesakeFinder(survey);
  const subjects = new Map(survey.tests.map((test) => [test, areaOf(namesakeOf(test))]));
  const suites: Area[] = [];

  /** The area that a folder of tests mirrors, by its name or by most of its tests. */
  function mirrored(folder: string, tests: string[]): Area | undefined {
    const named = tests.flatMap((test) => subjects.get(test) ?? []);
    const twin = named.find(({ home }) => nameOf(home) === nameOf(folder));
    const best = commonest(named);
    const isMost = best && best.count >= AGREEMENT * named.length && 2 * best.count >= tests.length;
    return twin ?? (isMost ? best.item : undefined);
  }

  function visit(folder: string, tests: string[], inherited?: Area): void {
    let holder = areas.find(({ paths }) => paths.includes(folder)) ?? inherited;
    if (holder?.kind === "aside" && holder.files.length > 0) return;
    if (isTestFolder(folder)) {
      const mirror = mirrored(folder, tests);
      // A package's own test folder stays with the package.
      if (mirror && mirror !== holder && (!holder || isTestFolder(parentOf(folder)))) {
        (holder = mirror).paths.push(folder);
      } else if (!holder) {
        suites.push((holder = { home: folder, kind: "aside", paths: [folder], files: [] }));
      }
    }
    for (const [child, held] of byChild(folder, tests)) {
      if (child !== folder) {
        if (!/fixtures?|testdata|helpers|_apps$/i.test(nameOf(child)) || !holder) visit(child, held, holder);
        continue;
      }
      for (const test of held) {
        const subject = subjects.get(test);
        if (
          subject &&
          subject !== holder &&
          (!holder || holder.files.length === 0 || isWithin(subject.home, holder.home))
        )
          subject.paths.push(test);
      }
    }
  }

  visit(".", survey.tests);
  const placed = buildOwnership([...areas, ...suites].map(({ paths, home }) => ({ id: home, paths, exclude: [] })));
  const holders = new Set(survey.tests.map((test) => placed.ownerOf(test)));
  return [...areas, ...suites.filter(({ home }) => holders.has(home))];
}
