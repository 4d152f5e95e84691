import { sumOf } from "../../platform/order.js";
import { combine, highest, mapped, type Column } from "./evidence.js";
import { KINDS, type Kind } from "./kinds.js";
import type { Evidence, Signals } from "./signals.js";
import { WEIGHTS } from "./weights.js";

export interface ScoredFile {
  /** The file's place in the index. */
  file: number;
  /** Its share of the likelihood, from 0 to 1. */
  score: number;
}

/** Most tasks change the product, so other files start behind in log-odds, unless a short task has one of these stems. */
const HANDICAPS: Record<Kind, [inTask: number, inReport: number, askedBy: string[]]> = {
  source: [0, 0, []],
  test: [6, 6, ["test", "e2e", "flaki", "fixtur"]],
  aside: [4, 2, ["exampl", "demo", "playground", "benchmark", "websit"]],
  doc: [6, 6, ["doc", "readm", "changelog", "guid"]],
  other: [4, 5, ["ci", "workflow", "stylesheet", "translat", "dockerfil"]],
};
const ASKED_HANDICAP = 1;
const NAMED_LEAD = 1;
/** How far each signal shows that a task is about this code at all. The fitted weights only compare files. */
const SUPPORT = {
  text: 0.15,
  mentions: 0.14,
  pair: 1.27,
  identifier: 1.8,
  symbol: 1.34,
  declares: 0.54,
  name: 1.27,
  wholeName: 0.34,
  folder: 1.8,
};
const LEAST_SUPPORT = 0.35;

function weighted<Name extends string>(
  signals: Record<Name, Column>,
  weights: Record<Name, number>,
  part: number,
): [Column, number][] {
  return (Object.keys(weights) as Name[]).map((name) => [signals[name], part * weights[name]]);
}

/** The log-odds of each file, before any is put first for being named. @public For `bench/routing-fit.mjs`. */
export function weighedOdds({ task, report, asReport, kinds, titleTerms }: Signals, weights = WEIGHTS): Column {
  const handicaps = KINDS.map((kind) => {
    const [inTask, inReport, askedBy] = HANDICAPS[kind];
    const isAsked = askedBy.some((term) => titleTerms.includes(term));
    return (1 - asReport) * (isAsked ? ASKED_HANDICAP : inTask) + asReport * inReport;
  });
  return combine(
    [mapped(new Float64Array(kinds), (kind) => handicaps[kind] as number), -1],
    ...(asReport < 1 ? weighted<keyof typeof weights.task>(task, weights.task, 1 - asReport) : []),
    ...(report ? weighted(report, weights.report, asReport) : []),
  );
}

/** The files that the task matches, best first. The others keep their share, so a lone weak match is not certain. */
export function scoreFiles(signals: Signals, limit: number, weights = WEIGHTS): ScoredFile[] {
  const all = weighedOdds(signals, weights);
  const odds = mapped(all, (each, file) => (signals.matched[file] ? each : -Infinity));
  let best = all.reduce((most, each) => Math.max(most, each), -Infinity);
  for (const group of signals.named.toReversed()) {
    for (const file of group.toSorted((a, b) => (odds[a] as number) - (odds[b] as number) || b - a))
      all[file] = odds[file] = best += NAMED_LEAD;
  }
  const total = all.reduce((sum, each) => sum + Math.exp(each - best), 0);
  return highest(odds, limit, -Infinity).map((file) => ({
    file,
    score: Math.exp((odds[file] as number) - best) / total,
  }));
}

/** By what the first file itself has of the task, and the share of the task that is in the project's language at all. */
export function isLowConfidence({ task, named, knownShare }: Evidence, [first]: ScoredFile[]): boolean {
  if (!first) return true;
  const own = sumOf(
    weighted<keyof typeof SUPPORT>(task, SUPPORT, 1),
    ([column, weight]) => weight * (column[first.file] as number),
  );
  return named.length === 0 && own * knownShare ** 2 < LEAST_SUPPORT;
}
