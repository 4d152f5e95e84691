import type { Roles } from "../languages/roles.js";
import { addTo } from "../platform/order.js";
import { parseSubject, type Commit } from "./history.js";

export interface WeightedCommit {
  commit: Commit;
  /** From 0 to 1: how much the commit says of each file in it. */
  share: number;
  /** How many such commits came after it. */
  age: number;
}

/** A sweep over more files than this is about none of them. */
export const MOST_FILES = 60;
const UPKEEP = /^(chore|docs?|style|ci|build|release|tests?|deps)$/;

/** The commits that can stand for future tasks. A small fix says more than a wide change or mere upkeep. */
export function weighCommits(commits: Commit[], roles: Roles): WeightedCommit[] {
  let age = 0;
  return commits
    .filter((commit) => commit.files.length <= MOST_FILES)
    .map((commit) => {
      const product = commit.files.filter(roles.isNonTestCode).length;
      const upkeep = UPKEEP.test(parseSubject(commit.subject).type ?? "");
      const share = (upkeep ? 0.3 : 1) / (product || commit.files.length) ** 0.7;
      return { commit, share, age: product > 0 ? age++ : age };
    });
}

/** For each file, the shares of its commits, each halved for every `halfLife` commits of its age. */
export function workByFile(work: WeightedCommit[], halfLife: number): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { commit, share, age } of work)
    for (const file of commit.files) addTo(sums, file, share * 0.5 ** (age / halfLife));
  return sums;
}
