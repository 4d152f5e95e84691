import { addTo } from "../../platform/order.js";
import { topicTerms } from "../../platform/terms.js";
import { termWeight, type FactIndex } from "./fact-index.js";
import type { ListedFact } from "./model.js";

/** How well a fact's words fit a task. */
export interface WordMatch {
  /** From 0 to 1, and up to 1 more where its trigger matches. */
  score: number;
  /** Enough to show it for its words alone. */
  convincing: boolean;
  /** How many terms the two have in common. */
  shared: number;
}

/** The cosine between a fact's terms and a task's. One shared word of a short task falls just short of it. */
const CONVINCING = 0.2;
/** A long report is about more than one thing, so its length counts against a match only this far. */
const LONGEST_TASK = 16;

/** Half of a trigger, such as "CLI" of "adding a CLI option", is enough to be shown, but not to come first. */
function triggerBonus({ when = "", topic }: ListedFact, shared: number): number {
  const needed = topicTerms(when).length / 2;
  return topic !== undefined || shared > needed ? 1 : shared === needed ? CONVINCING : 0;
}

/** The facts that share a word with the task, by their place in the index. */
export function matchWords(index: FactIndex, task: string): Map<number, WordMatch> {
  const terms = topicTerms(task);
  const { size } = index.header;
  const products = new Map<number, number>();
  const [common, triggered] = [new Map<number, number>(), new Map<number, number>()];
  let square = 0;
  for (const term of terms) {
    const holders = index.find("terms", term);
    const weight = termWeight(holders.length, size) ** 2;
    square += weight;
    for (const at of holders) {
      addTo(products, at, weight);
      addTo(common, at, 1);
    }
    for (const at of index.find("triggers", term)) addTo(triggered, at, 1);
  }
  const norm = Math.sqrt(square * Math.min(1, LONGEST_TASK / terms.length));
  const norms = index.column("norms");
  const matches = new Map<number, WordMatch>();
  for (const [at, product] of products) {
    const shared = triggered.get(at);
    const score = Math.min(1, product / norm / (norms[at] || 1)) + (shared ? triggerBonus(index.fact(at), shared) : 0);
    matches.set(at, { score, convincing: score >= CONVINCING, shared: common.get(at) ?? 0 });
  }
  return matches;
}
