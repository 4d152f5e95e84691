import { addTo } from "../../platform/order.js";
import { add, rarity, type Evidence } from "./evidence.js";
import type { PastIndex } from "./past-index.js";
import type { Query } from "./query.js";
import { recordsWith, noteAt, termCountAt } from "./term-index.js";

/** What past commits say of one term. */
export interface TermHistory {
  rarity: number;
  /** By file, the weight of its commits that have the term. */
  uses: Map<number, number>;
}

/** Commits that read like the task vote for their files. `places` leads from history's paths to files. */
export function weighPast(
  past: PastIndex,
  places: number[],
  steady: Float64Array,
  query: Query,
  { signals, matched }: Evidence,
): Map<number, TermHistory> {
  const { weights } = past.header;
  const histories = new Map<number, TermHistory>();
  const alike = new Map<number, { overlap: number; files: number[] }>();
  const filesOf = (commit: number): number[] =>
    noteAt(past, commit)
      .split(" ")
      .map((path) => places[Number(path)] as number)
      .filter((file) => file >= 0);
  for (const [hash, { form, emphasis }] of query) {
    const commits = form === "pair" ? [] : recordsWith(past, hash).records;
    const rare = rarity(commits.length, past.size);
    const uses = new Map<number, number>();
    commits.forEach((commit) => {
      const known = alike.get(commit) ?? { overlap: 0, files: filesOf(commit) };
      known.overlap += rare * Math.sqrt(emphasis);
      alike.set(commit, known);
      known.files.forEach((file) => addTo(uses, file, weights[commit] as number));
    });
    uses.forEach((used, file) =>
      add(signals.pastWords, file, (rare * emphasis * used) / (used + 0.5 + 0.04 * (steady[file] as number))),
    );
    histories.set(hash, { rarity: commits.length > 0 ? rare : 1, uses });
  }
  let allVotes = 0.02;
  alike.forEach(({ overlap, files }, commit) => {
    const terms = termCountAt(past, commit);
    const vote = (overlap / Math.sqrt(terms + 3)) ** 3 * (weights[commit] as number);
    allVotes += vote;
    files.forEach((file) => {
      matched[file] = 1;
      add(signals.votes, file, vote);
      signals.bestVote[file] = Math.max(signals.bestVote[file] as number, Math.cbrt(vote));
    });
  });
  signals.votes = signals.votes.map((votes) => votes && Math.sqrt(votes / allVotes));
  return histories;
}
