import { readPartsOnDemand, textOfPart } from "../../platform/cache-parts.js";
import { Slots } from "../../platform/memo.js";
import { FactIndex, type FactHeader } from "./fact-index.js";
import type { ListedFact } from "./model.js";

const opened = new Slots<FactIndex>();

/** The index that is cached as `name`, built again from `list` unless it was built for `key`. */
export async function loadFactIndex(
  root: string,
  name: string,
  key: string,
  list: () => Promise<ListedFact[]>,
): Promise<FactIndex> {
  const known = opened.get(`${name} ${root}`);
  if (known?.header.key === key) return known;
  const stored = readPartsOnDemand<FactHeader>(root, name);
  const parts =
    stored?.header.key === key
      ? stored
      : (await import("./build-index.js")).buildFactIndex(root, name, key, await list());
  const index = new FactIndex(parts.header, (at) => JSON.parse(textOfPart(parts, at)));
  opened.set(`${name} ${root}`, index);
  return index;
}
