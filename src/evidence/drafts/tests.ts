// Puts tests with what they test, where they do not already sit beside it.
import { buildOwnership } from "../../graph/ownership.js";
import { originsOf, importsOf } from "../../languages/import-graph.js";
import { languageOf } from "../../languages/registry.js";
import { isNamedAsTest } from "../../context/usual-roles.js";
import { groupBy } from "../../platform/order.js";
import { isWithin, nameOf, parentOf } from "../../platform/paths.js";
import { holdsOnlyTypes } from "../index/reach.js";
import { byChild, territoryOf, type Area } from "./areas.js";
import { packageOf, type Codebase } from "./codebase.js";
import { isEntry, isTestFolder, stemOf } from "./conventions.js";

const AGREEMENT = 0.7;
/** Tests of the product as a whole, which run in their own way. */
const SUITE = /^(e2e|integration|[a-z]\w*[-_]tests)$/;
const MAY_HAVE_NAMESAKE = /Tests?\.\w+$|(^|\/)(__tests__|tests?)\/[^/]*$/;
const SUPPORT = /fixtures?|testdata|helpers|_apps$/i;

function commonest<T>(items: T[]): { item: T; count: number } | undefined {
  const [group] = [...groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length);
  return group && { item: group[0], count: group.length };
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[-_]|s$/g, "");
}

/** In other languages, a type may have methods that run. */
function runsNothing({ index }: Codebase, file: string): boolean {
  return languageOf(file).id === "ts" && holdsOnlyTypes(index.files.get(file));
}

/** For each test, the product file that it is named after: one that it imports, or else the nearest in its package. */
export function namesakesOf(codebase: Codebase): Map<string, string> {
  const titleOf = (file: string): string => (isEntry(file) ? nameOf(parentOf(file)) : stemOf(file));
  const byKey = groupBy(codebase.product, (file) => keyOf(titleOf(file)));

  function namesakeOf(test: string): string | undefined {
    const namesakes = byKey.get(keyOf(titleOf(test))) ?? [];
    const imports = codebase.index.files.get(test)?.imports;
    if (imports) {
      const imported = imports.flatMap((item) => [
        ...item.paths,
        ...originsOf(codebase.index, item).map(({ path }) => path),
      ]);
      const near = namesakes.filter((file) => imported.includes(file) || parentOf(file) === parentOf(test));
      // A test of `utils/session.ts` often imports `types/session.ts` too.
      const found = near.find((file) => !runsNothing(codebase, file)) ?? near[0];
      // In other languages, a test often reaches its subject through a fixture or a package.
      if (found ?? languageOf(test).id === "ts") return found;
    }
    // With no imports to go by, `test_session_interface.py` is about `sessions.py`.
    const lookalikes = namesakes.length > 0 ? namesakes : (byKey.get(keyOf(titleOf(test).split("_")[0] ?? "")) ?? []);
    const distance = (file: string): number =>
      parentOf(file)
        .split("/")
        .filter((name) => !test.split("/").includes(name)).length;
    return lookalikes
      .filter((file) => packageOf(codebase, file) === packageOf(codebase, test))
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  return new Map(
    codebase.tests.flatMap((test) => {
      const namesake = isNamedAsTest(test) || MAY_HAVE_NAMESAKE.test(test) ? namesakeOf(test) : undefined;
      return namesake === undefined ? [] : [[test, namesake]];
    }),
  );
}

/** Adds test paths to the areas, and an area for each top-level folder of tests that belong to none. */
export function placeTests(codebase: Codebase, areas: Area[], namesakes: Map<string, string>): Area[] {
  const ownership = buildOwnership(areas.map((area, at) => territoryOf(String(at), area)));
  const areaOf = (file?: string): Area | undefined =>
    file === undefined ? undefined : areas[Number(ownership.ownerOf(file))];

  const subjects = new Map(codebase.tests.map((test) => [test, areaOf(namesakes.get(test))]));
  const suites: Area[] = [];

  /** The area that a folder of tests mirrors, by its name or by most of its tests. */
  function mirrored(folder: string, tests: string[]): Area | undefined {
    const named = tests.flatMap((test) => subjects.get(test) ?? []);
    const twin = named.find(({ home }) => nameOf(home) === nameOf(folder));
    const best = commonest(named);
    const isMost = best && best.count >= AGREEMENT * named.length && 2 * best.count > tests.length;
    return twin ?? (isMost ? best.item : undefined);
  }

  /** Whether a test is worth a path of its own. It leaves a product area only for a part of that area, and on good grounds. */
  function mayMove(test: string, subject: Area, holder?: Area): boolean {
    const isBeside = parentOf(namesakes.get(test) ?? "") === parentOf(test);
    if (isBeside || !holder || holder.files.length === 0) return true;
    const isImported =
      languageOf(test).id === "ts" || importsOf(codebase.index, test).includes(namesakes.get(test) ?? "");
    const isSure = isImported || subject.kind === "part";
    return isSure && isTestFolder(codebase, parentOf(test)) && isWithin(subject.home, holder.home);
  }

  function visit(folder: string, tests: string[], inherited?: Area): void {
    let holder = areas.find(({ paths }) => paths.includes(folder)) ?? inherited;
    if (holder?.kind === "aside" && holder.files.length > 0) return;
    if (isTestFolder(codebase, folder)) {
      const isSuite = SUITE.test(nameOf(folder));
      const mirror = isSuite ? undefined : mirrored(folder, tests);
      // A package's own test folder stays with the package.
      if (mirror && mirror !== holder && (!holder || isTestFolder(codebase, parentOf(folder)))) {
        (holder = mirror).paths.push(folder);
      } else if (!holder) {
        suites.push((holder = { home: folder, kind: "aside", paths: [folder], files: [] }));
      }
      if (isSuite) return;
    }
    for (const [child, held] of byChild(folder, tests)) {
      if (child !== folder) {
        if (!SUPPORT.test(nameOf(child)) || !holder) visit(child, held, holder);
        continue;
      }
      for (const test of held) {
        const subject = subjects.get(test);
        if (subject && subject !== (holder ?? areaOf(test)) && mayMove(test, subject, holder)) subject.paths.push(test);
      }
    }
  }

  visit(".", codebase.tests);
  const placed = buildOwnership([...areas, ...suites].map((area) => territoryOf(area.home, area)));
  const holders = new Set(codebase.tests.map((test) => placed.ownerOf(test)));
  return [...areas, ...suites.filter(({ home }) => holders.has(home))];
}
