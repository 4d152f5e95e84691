import { USUAL_ROLES, type Roles } from "../../languages/roles.js";
import { isFunctionWord, termsOf } from "../../platform/terms.js";
import { isCurrent, parseSubject, readHistory, type HistoryVersion } from "../history.js";
import { workByFile, weighCommits } from "../history-weights.js";
import { hashTerm, makeRecord, readTermIndex, writeTermIndex, type TermIndex } from "./term-index.js";

/** A record is a commit: its subject's terms, and a note of its files as places in `paths`. */
export type PastIndex = TermIndex<{
  version: HistoryVersion;
  roles: string;
  note?: string;
  paths: string[];
  /** For each path, its weighted count of commits: lately, and over the long run. */
  recent: number[];
  steady: number[];
  /** For each commit, how much it says of each of its files. */
  weights: number[];
}>;

const CACHE = "locate-past.bin";

function round(value: number): number {
  return Math.round(value * 1000) / 1000;
}

function build(root: string, roles: Roles): PastIndex {
  const { commits, version, note } = readHistory(root);
  const work = weighCommits(commits, roles);
  const [recent, steady] = [workByFile(work, 60), workByFile(work, 600)];
  const placeOf = new Map([...steady.keys()].map((path, at) => [path, at]));
  const records = work.map(({ commit }) => {
    const places = commit.files.map((path) => placeOf.get(path));
    const { scope = "", text } = parseSubject(commit.subject);
    const terms = termsOf(`${scope} ${text}`).filter((term) => !isFunctionWord(term));
    return makeRecord(new Map(terms.map((term) => [hashTerm(term), 1])), places.join(" "));
  });
  const header = {
    version,
    roles: roles.key,
    note,
    paths: [...steady.keys()],
    recent: [...recent.values()].map(round),
    steady: [...steady.values()].map(round),
    weights: work.map(({ share, age }) => round(share * 0.5 ** (age / 1500))),
  };
  return writeTermIndex(root, CACHE, header, records);
}

/** The stored index, if history is as it was then. */
export function readPastIndex(root: string, roles: Roles): PastIndex | undefined {
  const stored = readTermIndex<PastIndex["header"]>(root, CACHE);
  return stored?.header.roles === roles.key && isCurrent(root, stored.header.version) ? stored : undefined;
}

export function loadPastIndex(root: string, roles = USUAL_ROLES): PastIndex {
  return readPastIndex(root, roles) ?? build(root, roles);
}
