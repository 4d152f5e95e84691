// Merges three versions of a tree of blocks.
import { addTo, sortedBy } from "../../platform/order.js";
import { flatten, isLeaf, MODULE_ROW, wordsOf, type Block } from "./outline.js";
import { withRewordings } from "./rewordings.js";
import { each, pick, swapped, type Three } from "./three-way.js";

/** The text of a block that the branches changed differently. */
export type OnClash = (block: Block, texts: Three<string> | Omit<Three<string>, "base">) => string;

interface Merging {
  onClash: OnClash;
  /** Whether one branch took this block out of the doc, while the other only moved it. */
  isForgotten: (block: Block) => boolean;
}

function isReordered(base: Block[], side: Block[]): boolean {
  const places = new Map(base.map(({ key }, at) => [key, at]));
  const order = side.flatMap(({ key }) => places.get(key) ?? []);
  return order.some((place, at) => place < (order[at - 1] ?? 0));
}

/** Our order, with each block that only they have after the one that it follows there. */
function orderOf(lists: Three<Block[]>): string[] {
  const { base, ours, theirs } = lists;
  if (isReordered(base, theirs) && !isReordered(base, ours)) return orderOf(swapped(lists));
  const [ourKeys, theirKeys] = [new Set(ours.map(({ key }) => key)), new Set(theirs.map(({ key }) => key))];
  const order = [...ours];
  for (const [index, block] of theirs.entries()) {
    if (ourKeys.has(block.key)) continue;
    let at = order.findIndex(({ key }) => key === theirs[index - 1]?.key) + 1;
    // A fact stays above a heading or lead-in that we added, which would give it another meaning.
    const staysAbove = (next?: Block): boolean => !next || theirKeys.has(next.key) || (isLeaf(block) && !isLeaf(next));
    while (!staysAbove(order[at])) at++;
    order.splice(at, 0, block);
  }
  const keys = order.map(({ key }) => key);
  const isSorted = (side: Block[]): boolean =>
    side.every(({ key }, at) => key.startsWith(MODULE_ROW) && (side[at - 1]?.key ?? "") < key);
  return isSorted(ours) && isSorted(theirs) ? sortedBy(keys, String) : keys;
}

function mergeBlock(versions: Three<Block | undefined>, merging: Merging): Block[] {
  const { base, ours, theirs } = versions;
  const left = ours ?? theirs;
  if (!left) return [];
  const children = mergeLists(
    each(versions, (block) => block?.children ?? []),
    merging,
  );
  if (ours && theirs) {
    const texts = { ...(base && { base: base.text }), ours: ours.text, theirs: theirs.text };
    const text = pick({ base: "", ...texts }, () => merging.onClash(ours, texts));
    return [{ ...ours, text, children }];
  }
  if (!base) return merging.isForgotten(left) ? [] : [{ ...left, children }];
  // One branch removed it. What the other put under it stays, and so does a correction; a wider scope does not.
  const stays = isLeaf(left)
    ? !left.key.startsWith(MODULE_ROW) && wordsOf(left.text) !== wordsOf(base.text)
    : children.length > 0;
  return stays ? [{ ...left, children }] : [];
}

function mergeLists(given: Three<Block[]>, merging: Merging): Block[] {
  const lists = withRewordings(given);
  const byKey = each(lists, (blocks) => new Map(blocks.map((block) => [block.key, block])));
  return orderOf(lists).flatMap((key) =>
    mergeBlock(
      each(byKey, (blocks) => blocks.get(key)),
      merging,
    ),
  );
}

export function mergeBlocks(lists: Three<Block[]>, onClash: OnClash): Block[] {
  const counts = each(lists, (blocks) => {
    const times = new Map<string, number>();
    for (const { key } of flatten(blocks).filter(isLeaf)) addTo(times, key, 1);
    return times;
  });
  const isForgotten = ({ key }: Block): boolean => {
    const { base, ours, theirs } = each(counts, (times) => times.get(key) ?? 0);
    return ours + theirs <= base && Math.min(ours, theirs) === 0 && base > 0;
  };
  return mergeLists(lists, { onClash, isForgotten });
}
