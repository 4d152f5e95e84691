// Which of several checkouts a task is about: naive Bayes over the words of their source and their commits.
import type { Checkout } from "../../platform/checkouts.js";
import { sumOf } from "../../platform/order.js";
import type { Locator } from "../locate.js";
import { namedIn } from "../locate/named.js";
import { queryOf } from "../locate/query.js";
import { voiceOf } from "../locate/standing.js";
import { recordsWith } from "../locate/term-index.js";

/** How a word's chance is made up: from its share of commit subjects and of files, from being in the source, and from nothing. */
const MIX = { past: 0.5, source: 0.1, others: 0.025, known: 0.0003, floor: 0.0002 };
/** Commit subjects read more like tasks than source does, so source counts only as far as history is shorter than this. */
const FULL_HISTORY = 300;
/** Words are not independent, so their evidence is discounted. */
const TEMPER = 0.6;
/** In log-odds: for a task that spells out a file or symbol of a checkout, or the checkout's own name. */
const NAMED = 4;
/** Added to each count of files or commits, so that a tiny checkout does not seem to use each word often. */
const PADDING = 30;
/** In characters. A long task says what it is about early on. */
const OPENING = 1200;

function chanceOf({ index, past }: Locator, hash: number, sources: number): number {
  const { kinds } = index.header;
  const { records } = recordsWith(index, hash);
  const inSource = records.filter((file) => kinds[file] === 0).length;
  return (
    (MIX.past * recordsWith(past, hash).records.length) / (past.header.commits + PADDING) +
    (MIX.source * Math.max(0, 1 - past.header.commits / FULL_HISTORY) * inSource) / (sources + PADDING) +
    (MIX.others * (records.length - inSource)) / (index.size + PADDING) +
    (inSource > 0 ? MIX.known : 0) +
    MIX.floor
  );
}

function oddsOf(locator: Locator & Checkout, task: string): number {
  const sources = voiceOf(locator.index);
  const words = sumOf(
    [...queryOf(task.slice(0, OPENING))],
    ([hash, { emphasis }]) => emphasis * Math.log(chanceOf(locator, hash, sources)),
  );
  const isCalled = task.split(/[^\p{L}\p{N}_.-]+/u).includes(locator.folder);
  return TEMPER * words + NAMED * (Number(namedIn(locator.index, task).length > 0) + Number(isCalled));
}

/** For each checkout, the chance that the task is about it. They sum to 1. */
export function weighCheckouts(locators: (Locator & Checkout)[], task: string): number[] {
  if (locators.length === 1) return [1];
  const odds = locators.map((locator) => oddsOf(locator, task));
  const shares = odds.map((one) => Math.exp(one - Math.max(...odds)));
  return shares.map((share) => share / sumOf(shares, Number));
}
