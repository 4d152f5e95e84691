// Which modules are drawn together: those of one layer, or of one folder.
import type { ModuleDoc } from "../../context/model.js";
import { isGlob } from "../../graph/ownership.js";
import { isCodePath } from "../../languages/registry.js";
import { groupBy } from "../../platform/order.js";
import { isWithin, nameOf, parentOf } from "../../platform/paths.js";

export type Member = Pick<ModuleDoc, "id" | "paths" | "layer">;

/** Up to this many modules, each can be told apart without groups. */
const MOST_UNGROUPED = 24;
const SMALLEST_GROUP = 3;
/** A folder above other groups, such as `src`, holds the trunk of the graph; it is boxed only past this size. */
const LARGEST_TRUNK = 9;

/** The folder around the module's own. A module may list the files of its folder one by one. */
function folderOf({ id, paths: [first = "."] }: Member): string {
  const parts = first.split("/");
  const glob = parts.findIndex(isGlob);
  const fixed = parts.slice(0, glob < 0 ? undefined : glob).join("/");
  const isFolderNamed = isCodePath(fixed) && id.endsWith(nameOf(parentOf(fixed)).toLowerCase());
  return parentOf(isFolderNamed ? parentOf(fixed) : fixed);
}

/** Members by the label of their group. A module that is in none stands alone. */
export function groupsOf(modules: Member[]): Map<string, Member[]> {
  if (modules.length <= MOST_UNGROUPED) return new Map();
  const all = [...groupBy(modules, (module) => module.layer ?? `${folderOf(module)}/`)].filter(
    ([label, members]) => label !== "./" && members.length >= SMALLEST_GROUP && members.length < 0.9 * modules.length,
  );
  const isTrunk = (label: string): boolean =>
    all.some(([other]) => other !== label && isWithin(other, label.slice(0, -1)));
  return new Map(all.filter(([label, members]) => members.length > LARGEST_TRUNK || !isTrunk(label)));
}

/** What the ids of a group repeat, such as `middleware-`, and its label says already. */
export function sharedPrefix(label: string, members: Member[]): string {
  const words = label.toLowerCase().split("/").filter(Boolean);
  const prefixes = words.map((_, at) => `${words.slice(at).join("-")}-`);
  const isShared = (prefix: string): boolean =>
    members.filter(({ id }) => id.startsWith(prefix)).length > members.length / 2;
  return prefixes.find(isShared) ?? "";
}
