// Ids are the names that the project already uses, as short as they can be and still tell modules apart.
import { slugOf } from "../../context/layout.js";
import { readManifest } from "../../platform/manifest.js";
import { groupBy } from "../../platform/order.js";
import { isWithin, nameOf, parentOf } from "../../platform/paths.js";
import type { Area } from "./areas.js";
import { isSourceRoot } from "./conventions.js";
import type { Codebase } from "./codebase.js";

/** An area with no more children than this lends them its name: `jsx-dom`, but not `core-git`. */
const MOST_NAMED_CHILDREN = 2;

const LONGEST_ID = 90;

function slug(name: string): string {
  return slugOf(name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, "-"), 40);
}

function projectName({ root }: Codebase, areas: Area[]): string {
  const isCoreTaken = areas.some(({ name, home }) => slug(name ?? nameOf(home)) === "core");
  return slug(nameOf(readManifest(root).name ?? "")) || (isCoreTaken ? "main" : "core");
}

/** An area's ids, from the shortest to the fullest. */
function idsFor(codebase: Codebase, area: Area, areas: Area[]): string[] {
  const above = parentOf(area.home)
    .split("/")
    .filter((name) => name !== "." && !isSourceRoot(name))
    .map(slug)
    .filter(Boolean);
  const isMain = area.home === "." || (isSourceRoot(area.home) && area.kind !== "package");
  const own =
    area.name === undefined && isMain ? projectName(codebase, areas) : slug(area.name ?? nameOf(area.home)) || "module";
  const ids = [
    own,
    ...above.map((_, at) => [...above.slice(-at - 1), own].join("-")).filter((id) => id.length <= LONGEST_ID),
  ];
  const parent = areas.find(({ home, kind }) => home === parentOf(area.home) && kind === "folder");
  const family = areas.filter((other) => parent && other !== parent && isWithin(other.home, parent.home));
  const isMember = area.kind === "folder" && parent !== undefined && family.length <= MOST_NAMED_CHILDREN;
  const isQualified = (isMember && !own.includes(above.at(-1) ?? own)) || (area.kind === "aside" && above.length > 0);
  return isQualified && ids.length > 1 ? ids.slice(1) : ids;
}

/** A different id for each area. Where two want the same, a package or the shallower one keeps it. */
export function nameAreas(codebase: Codebase, areas: Area[]): Map<Area, string> {
  const claim = ({ kind, home }: Area): number => (kind === "package" ? 0 : home.split("/").length);
  const wishes = new Map(areas.map((area) => [area, idsFor(codebase, area, areas)]));
  const rivals = groupBy(areas, (area) => wishes.get(area)?.[0]);
  const names = new Map<Area, string>();
  const taken = new Set<string>();
  for (const area of areas.toSorted((a, b) => claim(a) - claim(b))) {
    const ids = wishes.get(area) ?? [];
    const isTied = rivals.get(ids[0])?.some((other) => other !== area && claim(other) === claim(area));
    let id = ids.slice(isTied && ids.length > 1 ? 1 : 0).find((one) => !taken.has(one));
    for (let count = 2; id === undefined || taken.has(id); count++) id = `${ids[0]}-${count}`;
    names.set(area, id);
    taken.add(id);
  }
  return names;
}
