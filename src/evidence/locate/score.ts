import { termsOf } from "../../platform/terms.js";
import type { Evidence } from "./evidence.js";
import type { FileIndex } from "./file-index.js";
import { KINDS, type Kind } from "./kinds.js";
import { namedIn } from "./named.js";
import type { PastIndex } from "./past-index.js";
import { queryOf } from "./query.js";
import { gatherEvidence } from "./signals.js";
import { SIGNALS, WEIGHTS } from "./weights.js";

export interface ScoredFile {
  /** The file's place in the index. */
  file: number;
  /** Its share of the likelihood, from 0 to 1. */
  score: number;
}

export interface Scoring {
  /** Best first. */
  files: ScoredFile[];
  lowConfidence: boolean;
}

/** Most tasks change the product, so other files start behind, unless the task has one of these stems. */
const HANDICAPS: Record<Kind, [handicap: number, askedBy: string[]]> = {
  source: [0, []],
  test: [5, ["test", "e2e", "flaki", "fixtur"]],
  aside: [4, ["exampl", "demo", "playground", "benchmark", "websit"]],
  doc: [5, ["doc", "readm", "changelog", "guid"]],
  other: [4, ["ci", "workflow", "stylesheet", "translat", "dockerfil"]],
};
const ASKED_HANDICAP = 1;
const NAMED_LEAD = 1;
const OWN_SIGNALS = [
  "text",
  "mentions",
  "pair",
  "identifier",
  "symbol",
  "declares",
  "name",
  "wholeName",
  "folder",
] as const;
const LEAST_SUPPORT = 0.35;

/** The log-odds of each file, or minus infinity for one that nothing matched. */
function oddsOf(index: FileIndex, { signals, matched }: Evidence, task: string): Float64Array {
  const terms = new Set(termsOf(task));
  const handicaps = KINDS.map((kind) => {
    const [handicap, askedBy] = HANDICAPS[kind];
    return askedBy.some((term) => terms.has(term)) ? ASKED_HANDICAP : handicap;
  });
  const odds = new Float64Array(index.size);
  for (const name of SIGNALS) addScaled(odds, signals[name], WEIGHTS[name]);
  const { kinds } = index.header;
  return odds.map((sum, file) => (matched[file] ? sum - (handicaps[kinds[file] as number] as number) : -Infinity));
}

function addScaled(sums: Float64Array, column: Float64Array, weight: number): void {
  for (let file = 0; file < sums.length; file++)
    sums[file] = (sums[file] as number) + weight * (column[file] as number);
}

/** What the file itself has of the task, times the share of the task that is in the project's language at all. */
function supportOf({ signals, words }: Evidence, file: number): number {
  const own = OWN_SIGNALS.reduce((sum, name) => sum + WEIGHTS[name] * (signals[name][file] ?? 0), 0);
  return own * (words.filter(Boolean).length / (words.length || 1)) ** 2;
}

export function scoreFiles(index: FileIndex, past: PastIndex, task: string, limit: number): Scoring {
  const evidence = gatherEvidence(index, past, queryOf(task));
  const odds = oddsOf(index, evidence, task);
  let best = odds.reduce((most, each) => Math.max(most, each), -Infinity);
  const named = namedIn(index, task);
  const lowConfidence = named.length === 0 && supportOf(evidence, odds.indexOf(best)) < LEAST_SUPPORT;
  for (const group of named.reverse()) {
    group.sort((a, b) => (odds[a] as number) - (odds[b] as number) || b - a);
    for (const file of group) odds[file] = best = Math.max(best, 0) + NAMED_LEAD;
  }
  // A numeric sort finds the cut, so that only the few above it are compared one by one.
  const cut = odds.toSorted()[index.size - limit] ?? -Infinity;
  const files: ScoredFile[] = [];
  let total = 0;
  odds.forEach((each, file) => {
    if (each === -Infinity) return;
    total += Math.exp(each - best);
    if (each >= cut) files.push({ file, score: each });
  });
  const top = files.sort((a, b) => b.score - a.score).slice(0, limit);
  return { files: top.map(({ file, score }) => ({ file, score: Math.exp(score - best) / total })), lowConfidence };
}
