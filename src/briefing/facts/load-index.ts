import { readPartsOnDemand } from "../../platform/cache.js";
import { Slots } from "../../platform/memo.js";
import { FactIndex, type FactHeader } from "./fact-index.js";
import type { ListedFact } from "./listed.js";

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
  const index = new FactIndex(
    stored?.header.key === key
      ? stored
      : (await import("./build-index.js")).buildFactIndex(root, name, key, await list()),
  );
  opened.set(`${name} ${root}`, index);
  return index;
}
