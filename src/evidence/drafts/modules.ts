// The map that the code suggests, less what the docs already have.
import { buildOwnership, covers, type Ownership, type Territory } from "../../graph/ownership.js";
import { someOf } from "../../platform/lists.js";
import { groupBy, unique } from "../../platform/order.js";
import { normalisePath } from "../../platform/paths.js";
import { plural } from "../../platform/text.js";
import { areasOf, describeArea, territoryOf, type Area } from "./areas.js";
import { nameAreas } from "./names.js";
import { purposeOf, type Quotation } from "./purpose.js";
import { splitLarge } from "./split.js";
import type { Codebase } from "./codebase.js";
import { namesakesOf, placeTests } from "./tests.js";

export interface PathDraft {
  module: string;
  paths: string[];
  evidence: string[];
}

export type ModuleDraft = PathDraft & Partial<Quotation>;

const EXAMPLES = 3;

/** The existing module that an area's files belong with: the owner of at least half of them. */
function majorityOwner(files: string[], current: Ownership): string | undefined {
  const shares = groupBy(files, (file) => current.ownerOf(file));
  return [...shares].find(([owner, held]) => owner !== undefined && 2 * held.length >= files.length)?.[0];
}

/**
 * New modules for source that has no owner, and new paths where such source belongs with one of `existing`.
 * No draft takes a file from its owner, or one that a module excludes on purpose.
 */
export function draftLayout(
  codebase: Codebase,
  existing: readonly Territory[],
): { modules: ModuleDraft[]; paths: PathDraft[] } {
  const namesakes = namesakesOf(codebase);
  const areas = splitLarge(codebase, areasOf(codebase), new Set(namesakes.values()));
  const names = nameAreas(codebase, placeTests(codebase, areas, namesakes));
  const planned = buildOwnership([...names].map(([area, id]) => territoryOf(id, area)));
  const current = buildOwnership(existing);
  const code = [...codebase.sources, ...codebase.tests].map(normalisePath);
  const filesById = groupBy(code, (file) => planned.ownerOf(file));
  const excluded = existing.flatMap(({ exclude }) => exclude);
  const owned = code.filter((file) => current.ownerOf(file));
  const isFree = (file: string): boolean => !current.ownerOf(file) && !excluded.some((path) => covers(path, file));

  /** The area's paths that hold free files; where one would take from another module, those files by name. */
  function freePaths(area: Area, free: string[], module: string): string[] {
    return territoryOf(module, area).paths.flatMap((path) => {
      const held = free.filter((file) => covers(path, file));
      if (held.length === 0) return [];
      const after = buildOwnership([...existing, { id: module, paths: [path], exclude: [] }]);
      const takes = (file: string): boolean =>
        covers(path, file) && current.ownerOf(file) !== module && after.ownersOf(file).includes(module);
      return owned.some(takes) ? held : [path];
    });
  }

  const modules: ModuleDraft[] = [];
  const additions: PathDraft[] = [];
  for (const [area, id] of names) {
    const all = filesById.get(id) ?? [];
    const free = all.filter(isFree);
    if (free.length === 0) continue;
    const owner =
      majorityOwner(area.files.length > 0 ? area.files : all, current) ??
      existing.find((module) => module.id.toLowerCase() === id)?.id;
    const paths = unique(freePaths(area, free, owner ?? id));
    if (owner) {
      const evidence = [`${plural(free.length, "file")} with no owner: ${someOf(free, EXAMPLES)}`];
      additions.push({ module: owner, paths, evidence });
      continue;
    }
    const tests = all.length - area.files.length;
    const evidence = [describeArea(codebase, area), ...(tests > 0 ? [plural(tests, "test file")] : [])];
    modules.push({ module: id, paths, ...purposeOf(codebase, area), evidence });
  }
  const paths = [...groupBy(additions, ({ module }) => module)].map(([module, drafts]) => ({
    module,
    paths: drafts.flatMap((draft) => draft.paths),
    evidence: drafts.flatMap((draft) => draft.evidence),
  }));
  return { modules, paths };
}
