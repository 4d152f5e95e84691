import { USUAL_ROLES, type Roles } from "../../languages/roles.js";
import { isFunctionWord, termsOf } from "../../platform/terms.js";
import { workOf } from "../history-weights.js";
import { isCurrent, parseSubject, readHistory, type HistoryVersion } from "../history.js";
import { hashTerm, makeRecord, readShelf, writeShelf, type Shelf } from "./shelf.js";

/** A record is a commit: its subject's terms, and a note of its files as places in `paths`. */
export type PastIndex = Shelf<{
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
  const files = new Map<string, { at: number; recent: number; steady: number }>();
  const work = workOf(commits, roles);
  const records = work.map(({ commit, share, age }) => {
    const places = commit.files.map((path) => {
      const file = files.get(path) ?? { at: files.size, recent: 0, steady: 0 };
      file.recent += share * 0.5 ** (age / 60);
      file.steady += share * 0.5 ** (age / 600);
      files.set(path, file);
      return file.at;
    });
    const { scope = "", text } = parseSubject(commit.subject);
    const terms = termsOf(`${scope} ${text}`).filter((term) => !isFunctionWord(term));
    return makeRecord(new Map(terms.map((term) => [hashTerm(term), 1])), places.join(" "));
  });
  const label = {
    version,
    roles: roles.key,
    note,
    paths: [...files.keys()],
    recent: [...files.values()].map((file) => round(file.recent)),
    steady: [...files.values()].map((file) => round(file.steady)),
    weights: work.map(({ share, age }) => round(share * 0.5 ** (age / 1500))),
  };
  return writeShelf(root, CACHE, label, records);
}

export function loadPastIndex(root: string, roles = USUAL_ROLES): PastIndex {
  const stored = readShelf<PastIndex["label"]>(root, CACHE);
  return stored?.label.roles === roles.key && isCurrent(root, stored.label.version) ? stored : build(root, roles);
}
