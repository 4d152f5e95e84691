// Which of several checkouts a task is about, from their docs alone: naive Bayes over the words that each one's modules know.
import { groupBy, sumOf } from "../platform/order.js";
import type { RankIndex } from "./rank-index.js";
import type { WordHit } from "./rank-words.js";

/** The chance of a word that a checkout's docs lack. */
const FLOOR = 0.1;
/** Points of a module's score for each unit of log-odds. */
const POINTS = 4;

/** By module, what its checkout leads the least likely one by. */
export function leadsOf({ modules }: RankIndex, hits: WordHit[]): number[] {
  const checkouts = groupBy(modules, ({ checkout }) => checkout?.name);
  if (checkouts.size < 2) return [];
  const byTerm = [...groupBy(hits, ({ term }) => term).values()];
  const oddsOf = (name?: string): number =>
    sumOf(byTerm, (same) => {
      const own = same.filter(({ module }) => modules[module]?.checkout?.name === name);
      return Math.log(
        FLOOR + sumOf(own, ({ module, weight }) => Math.sqrt(weight) * (modules[module]?.checkout?.share ?? 0)),
      );
    });
  const odds = new Map([...checkouts.keys()].map((name) => [name, oddsOf(name)]));
  const least = Math.min(...odds.values());
  return modules.map(({ checkout }) => POINTS * ((odds.get(checkout?.name) ?? least) - least));
}

/** Each module's checkout, and how much it speaks for it: more if it is busy, and less where all have many words. */
export function sharesOf(
  modules: { origin?: string; keywords: unknown[] }[],
  priors: number[],
): { name: string; share: number }[] {
  const all = modules.map(({ origin = "", keywords }, at) => ({
    name: origin.split("/")[0] ?? "",
    voice: Math.exp((priors[at] ?? 0) / 4.6),
    breadth: Math.sqrt((keywords.length + 10) / 50),
  }));
  const totals = new Map(
    [...groupBy(all, ({ name }) => name)].map(([name, own]) => [
      name,
      sumOf(own, ({ voice, breadth }) => voice * breadth),
    ]),
  );
  return all.map(({ name, voice }) => ({ name, share: voice / (totals.get(name) ?? 1) }));
}
