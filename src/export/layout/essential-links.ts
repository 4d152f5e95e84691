// Thins a dependency graph until it can be read: real ones are dense and full of cycles.
import { groupBy } from "../../platform/order.js";
import { pairOf } from "../arrows.js";
import type { Link } from "./model.js";

/** Up to this many links for each box, all of them are drawn. */
const SPARSE = 1.4;
/** Past this many boxes dagre takes many seconds, unless each box has a single link. */
const MOST_BOXES = 80;

/** A bundle under this share of its box's heaviest is left out, or one stray import would set the layers. */
const WEAK = 0.3;

/** Merges links with the same ends, and drops those from a box to itself. */
export function bundle(links: Link[]): Link[] {
  const between = links.filter(({ from, to }) => from !== to);
  return [...groupBy(between, pairOf).values()].map((same) => ({
    from: same[0].from,
    to: same[0].to,
    count: same.reduce((sum, { count }) => sum + count, 0),
    candidate: same.every(({ candidate }) => candidate) || undefined,
  }));
}

/** Users before the used, with few links pointing back (Eades, Lin and Smyth's greedy order). */
function flowOrder(ids: string[], links: Link[]): string[] {
  const left = new Map(ids.map((id) => [id, { id, into: 0, out: 0 }]));
  const [leaving, arriving] = [groupBy(links, ({ from }) => from), groupBy(links, ({ to }) => to)];
  function count({ from, to, count: weight }: Link, sign: number): void {
    const [source, target] = [left.get(from), left.get(to)];
    if (source) source.out += sign * weight;
    if (target) target.into += sign * weight;
  }
  for (const link of links) count(link, 1);
  const [head, tail]: [string[], string[]] = [[], []];
  while (left.size > 0) {
    const all = [...left.values()];
    const sink = all.findLast(({ out }) => out === 0);
    const { id } =
      sink ??
      all.find(({ into }) => into === 0) ??
      all.reduce((best, one) => (one.out - one.into > best.out - best.into ? one : best));
    (sink ? tail : head).push(id);
    left.delete(id);
    for (const link of [...(leaving.get(id) ?? []), ...(arriving.get(id) ?? [])]) count(link, -1);
  }
  return [...head, ...tail.reverse()];
}

/**
 * The links worth drawing at rest: all of a sparse graph, else those that no other path implies.
 * With `tree`, each box keeps only its heaviest link.
 */
export function essentialLinks(ids: string[], links: Link[], tree: boolean): Link[] {
  const isTree = tree || ids.length > MOST_BOXES;
  if (links.length <= SPARSE * ids.length && !isTree) return links;
  const order = flowOrder(ids, links);
  const place = new Map(order.map((id, at) => [id, at]));
  const at = (id: string): number => place.get(id) ?? 0;
  const forward = groupBy(
    links.filter(({ from, to }) => at(from) < at(to)).sort((a, b) => at(a.to) - at(b.to)),
    ({ from }) => from,
  );
  const reach = new Map<string, bigint>();
  const kept: Link[] = [];
  for (const id of order.toReversed()) {
    let reached = 0n;
    const own = forward.get(id) ?? [];
    const heaviest = Math.max(...own.map(({ count }) => count));
    const strong = own.filter(({ count }) => count >= (isTree ? 1 : WEAK) * heaviest);
    for (const link of strong.slice(0, isTree ? 1 : undefined)) {
      const bit = 1n << BigInt(at(link.to));
      if (!(reached & bit)) kept.push(link);
      reached |= bit | (reach.get(link.to) ?? 0n);
    }
    reach.set(id, reached);
  }
  return kept.reverse();
}
