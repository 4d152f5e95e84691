// A block's key is its words, so a rewording looks like a removal and an addition in the same place.
import { groupBy } from "../../platform/order.js";
import { flatten, isLeaf, MODULE_ROW, type Block } from "./outline.js";
import { swapped, type Three } from "./three-way.js";

/** The share of letter triples, which need no spaces between words, above which two texts are one reworded. */
const ALIKE = 0.4;

function triplesOf(block: Block): Set<string> {
  const text = flatten([block])
    .map((one) => one.text)
    .join(" ")
    .toLowerCase();
  return new Set(Array.from({ length: text.length - 2 }, (_, at) => text.slice(at, at + 3)));
}

function likeness(first: Set<string>, second: Set<string>): number {
  return (2 * [...first].filter((triple) => second.has(triple)).length) / (first.size + second.size || 1);
}

/** The blocks that `others` lacks, by the nearest one above them that it has. */
function missingFrom(others: Block[], blocks: Block[]): Map<string, Block[]> {
  const known = new Set(others.map(({ key }) => key));
  let anchor = "";
  const placed = blocks.flatMap((block) => {
    if (known.has(block.key)) anchor = block.key;
    return known.has(block.key) ? [] : [{ block, place: `${isLeaf(block) ? "" : block.kind} ${anchor}` }];
  });
  const groups = groupBy(placed, ({ place }) => place);
  return new Map([...groups].map(([place, group]) => [place, group.map(({ block }) => block)]));
}

/** Our blocks, where each that rewords one of the base has that one's key. */
function ourRewordings({ base, ours, theirs }: Three<Block[]>): Block[] {
  const theirTexts = new Map(theirs.map(({ key, text }) => [key, text]));
  const additions = missingFrom(base, ours);
  const oldKeys = new Map<Block, string>();
  for (const [place, removed] of missingFrom(ours, base)) {
    const added = (additions.get(place) ?? []).filter(({ key }) => !theirTexts.has(key));
    // Of a fact that the other branch left alone, it does not matter whether it was reworded or replaced.
    const isDisputed = (old: Block): boolean => !isLeaf(old) || theirTexts.get(old.key) !== old.text;
    const disputed = removed.filter((old) => isDisputed(old) && !old.key.startsWith(MODULE_ROW));
    const triples = new Map([...disputed, ...added].map((block) => [block, triplesOf(block)]));
    const pairs = disputed.flatMap((old) =>
      added.map((now) => ({ old, now, score: likeness(triples.get(old) ?? new Set(), triples.get(now) ?? new Set()) })),
    );
    const taken = new Set<Block>();
    for (const { old, now, score } of pairs.sort((a, b) => b.score - a.score)) {
      // Where both took a fact out, any words in its place may be a correction.
      const fits = score >= ALIKE || (isLeaf(old) && !theirTexts.has(old.key));
      if (!fits || taken.has(old) || oldKeys.has(now)) continue;
      taken.add(old);
      oldKeys.set(now, old.key);
    }
  }
  return ours.map((block) => ({ ...block, key: oldKeys.get(block) ?? block.key }));
}

export function withRewordings(lists: Three<Block[]>): Three<Block[]> {
  return { base: lists.base, ours: ourRewordings(lists), theirs: ourRewordings(swapped(lists)) };
}
