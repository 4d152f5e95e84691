// The commits that can be precedents.
import { topicTerms } from "../../platform/terms.js";
import { findReverts, type Revert } from "../commits/reverts.js";
import { sentencesOf } from "../commits/sentences.js";
import { parseSubject, type Commit } from "../history.js";
import type { Sort, StoredCommit } from "./store.js";

export interface Entry {
  commit: Commit;
  stored: StoredCommit;
  sort: Sort;
  /** Days before the newest commit, so that the answer does not change with the clock. */
  age: number;
  /** The files that it edited. */
  paths: string[];
  subjectTerms: string[];
  /** Those that the subject lacks. */
  bodyTerms: string[];
}

const DAY_SECONDS = 86_400;
const FIX = /^(?:(?:bug|hot)?fix(?:e[sd])?\b|修复|修正)/i;
/** A subject such as "wip" or "1.2.0" tells a reader nothing. */
const FEWEST_TERMS = 2;

function subjectTermsOf({ subject }: Commit): string[] {
  const { scope = "", text } = parseSubject(subject);
  return topicTerms(`${scope} ${text}`).filter((term) => !/^v?\d+$/.test(term));
}

function entryOf(commit: Commit, newest: number, revert: Revert | undefined): Entry {
  const { hash, date, subject, body } = commit;
  const subjectTerms = [...new Set([commit, revert?.undone ?? []].flat().flatMap(subjectTermsOf))];
  const prose =
    body &&
    sentencesOf(body)
      .map(({ text }) => text)
      .join("\n");
  const moved = new Set(commit.moved);
  return {
    commit,
    stored: { hash, date, subject, body, undoes: revert?.undone?.hash, restoredBy: revert?.restored?.hash },
    sort: revert ? "revert" : FIX.test(subject) ? "fix" : "change",
    age: Math.round((10 * (newest - commit.time)) / DAY_SECONDS) / 10,
    paths: commit.files.filter((file) => !moved.has(file)),
    subjectTerms,
    bodyTerms: topicTerms(prose).filter((term) => !subjectTerms.includes(term)),
  };
}

/** Newest first. A revert stands for what it undid too, and the commit that began the project is left out. */
export function entriesOf(commits: Commit[]): Entry[] {
  const reverts = new Map(findReverts(commits).map((each) => [each.revert, each]));
  const isWhole = ({ revert, undone }: Revert): boolean => !!undone?.files.every((file) => revert.files.includes(file));
  const undone = new Set([...reverts.values()].filter(isWhole).map((each) => each.undone));
  const newest = commits.reduce((latest, { time }) => Math.max(latest, time), 0);
  return commits
    .filter((commit) => !commit.isFirst && !undone.has(commit))
    .map((commit) => entryOf(commit, newest, reverts.get(commit)))
    .filter(({ subjectTerms, bodyTerms }) => subjectTerms.length + bodyTerms.length >= FEWEST_TERMS);
}
