import { termsOf } from "../../platform/terms.js";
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

/** Most tasks change the product, so other files start behind, unless the task asks for their kind. */
const HANDICAPS: Record<Kind, [handicap: number, askedBy: string]> = {
  source: [0, ""],
  test: [5, "test spec e2e flaky fixture"],
  aside: [4, "example demo playground script benchmark website"],
  doc: [5, "doc documentation readme changelog guide typo"],
  other: [4, "ci workflow css stylesheet translation dockerfile"],
};
const ASKED_HANDICAP = 1;
const NAMED_LEAD = 1;
const LEAST_SUPPORT = 4;

export function scoreFiles(index: FileIndex, past: PastIndex, task: string): Scoring {
  const { signals, matched } = gatherEvidence(index, past, queryOf(task));
  const terms = new Set(termsOf(task));
  const handicaps = KINDS.map((kind) => {
    const [handicap, askedBy] = HANDICAPS[kind];
    return termsOf(askedBy).some((term) => terms.has(term)) ? ASKED_HANDICAP : handicap;
  });
  const files = [...matched];
  const odds = new Float64Array(index.size);
  for (const name of SIGNALS) {
    const [column, weight] = [signals[name], WEIGHTS[name]];
    for (const file of files) odds[file] = (odds[file] as number) + weight * (column[file] as number);
  }
  let best = -Infinity;
  for (const file of files) {
    odds[file] = (odds[file] as number) - (handicaps[index.label.kinds[file] as number] as number);
    best = Math.max(best, odds[file]);
  }
  const named = namedIn(index, task);
  const lowConfidence = named.length === 0 && best < LEAST_SUPPORT;
  for (const group of named.reverse()) {
    group.sort((a, b) => (odds[a] as number) - (odds[b] as number) || b - a);
    for (const file of group) {
      if (!matched.has(file) && !files.includes(file)) files.push(file);
      odds[file] = best = Math.max(best, 0) + NAMED_LEAD;
    }
  }
  const total = files.reduce((sum, file) => sum + Math.exp((odds[file] as number) - best), 0);
  files.sort((a, b) => (odds[b] as number) - (odds[a] as number) || a - b);
  return {
    files: files.map((file) => ({ file, score: Math.exp((odds[file] as number) - best) / total })),
    lowConfidence,
  };
}
