// All of history, of which each commit is read from git once.
import type { Roles } from "../../languages/roles.js";
import { readHead } from "../../platform/git.js";
import type { OnProgress } from "../../platform/notices.js";
import { isFunctionWord, termsOf } from "../../platform/terms.js";
import { MOST_FILES, weighCommits, workByFile } from "../history-weights.js";
import {
  followRenames,
  listCommits,
  noteOnHistory,
  parseSubject,
  readCommits,
  type HistoryVersion,
  type RawCommit,
} from "../history.js";
import {
  COLUMNS,
  IN_BODY,
  IN_SUBJECT,
  PAST_CACHE,
  type Commits,
  type PastHeader,
  type PastIndex,
} from "./past-index.js";
import { bytesOf, hashPair, hashTerm, makeTermIndex, noteAt, type Bag, type Contents } from "./term-index.js";

/** What is kept of a commit, besides its terms. */
type Logged = [
  hash: string,
  subject: string,
  files: string[],
  renames: RawCommit["renames"],
  subjectLength: number,
  length: number,
];

interface Entry {
  logged: Logged;
  /** Its terms, or its place in the stored index. */
  bag: Bag | number;
}

const MOST_COMMITS = 100_000;
const BATCH = 2000;
/** A body says what was wrong first, and then how it was mended and by whom. */
const BODY_START = 400;
const TRAILER = /^(?:[\w-]+-(?:by|id|to)|git-svn-id):.*$|https?:\/\/\S+/gim;

function entryOf({ hash, subject, body, files, renames }: RawCommit): Entry {
  const values = new Map<number, number>();
  const pairs = new Set<number>();
  const isSweep = files.length > MOST_FILES;
  function add(text: string, bit: number): number {
    const hashes = isSweep
      ? []
      : termsOf(text)
          .filter((term) => !isFunctionWord(term))
          .map(hashTerm);
    hashes.forEach((each, at) => {
      values.set(each, (values.get(each) ?? 0) | bit);
      if (at > 0 && bit === IN_SUBJECT) pairs.add(hashPair(hashes[at - 1] as number, each));
    });
    return values.size;
  }
  const { scope = "", text } = parseSubject(subject);
  const subjectLength = add(`${scope} ${text}`, IN_SUBJECT);
  const length = add(body.replace(TRAILER, "").slice(0, BODY_START), IN_BODY);
  for (const pair of pairs) values.set(pair, IN_SUBJECT);
  return {
    logged: [hash, subject, isSweep ? [] : files, renames, subjectLength, length],
    bag: Int32Array.from([...values].flat()),
  };
}

function readEntries(root: string, hashes: string[], stored?: PastIndex, onProgress?: OnProgress): Entry[] {
  const log = stored ? (JSON.parse(noteAt(stored, COLUMNS.length).toString()) as Logged[]) : [];
  const known = new Map(log.map((logged, bag): [string, Entry] => [logged[0], { logged, bag }]));
  const unread = hashes.filter((hash) => !known.has(hash));
  for (let done = 0; done < unread.length; done += BATCH) {
    if (unread.length > BATCH)
      onProgress?.(`Reading ${unread.length} commits, which later calls reuse`, done, unread.length);
    for (const commit of readCommits(root, unread.slice(done, done + BATCH))) known.set(commit.hash, entryOf(commit));
  }
  return hashes.flatMap((hash) => known.get(hash) ?? []);
}

function summarise(log: Logged[], roles: Roles): Commits & Pick<PastHeader, "paths" | "recent" | "steady"> {
  const raw = log.map(([hash, subject, files, renames]) => ({
    hash,
    subject,
    files,
    renames,
    body: "",
    time: 0,
    date: "",
  }));
  const work = weighCommits(followRenames(raw), roles);
  const byHash = new Map(work.map((each) => [each.commit.hash, each]));
  const weighed = log.map(([hash]) => byHash.get(hash));
  const steady = workByFile(work, 600);
  const paths = [...steady.keys()];
  const placeOf = new Map(paths.map((path, at) => [path, at]));
  const perPath = (sums: Map<string, number>): number[] =>
    paths.map((path) => Math.round(1000 * (sums.get(path) ?? 0)) / 1000);
  let end = 0;
  return {
    paths,
    recent: perPath(workByFile(work, 60)),
    steady: perPath(steady),
    starts: Int32Array.from([0, ...weighed.map((each) => (end += each?.commit.files.length ?? 0))]),
    files: Int32Array.from(work.flatMap(({ commit }) => commit.files.map((path) => placeOf.get(path) ?? 0))),
    shares: Int32Array.from(weighed.map((each) => 1000 * (each?.share ?? 0))),
    ages: Int32Array.from(weighed.map((each) => each?.age ?? 0)),
    subjectLengths: Int32Array.from(log.map((logged) => logged[4])),
    lengths: Int32Array.from(log.map((logged) => logged[5])),
  };
}

function contentsOf(entries: Entry[], roles: Roles, version: HistoryVersion): Contents<PastHeader> {
  const log = entries.map(({ logged }) => logged);
  const summary = summarise(log, roles);
  const { paths, recent, steady } = summary;
  const note = noteOnHistory(version, log.length);
  return {
    header: { version, roles: roles.key, note, commits: log.length, paths, recent, steady },
    records: entries.map(({ bag }) => bag),
    notes: [...COLUMNS.map((name) => bytesOf(summary[name])), Buffer.from(JSON.stringify(log))],
  };
}

export function emptyPastIndex(roles: Roles): PastIndex {
  return makeTermIndex(contentsOf([], roles, {}));
}

export function updatePastIndex(root: string, roles: Roles, stored?: PastIndex, onProgress?: OnProgress): PastIndex {
  const head = readHead(root).commit;
  const { version, hashes } = head ? listCommits(root, head, MOST_COMMITS) : { version: {}, hashes: [] };
  const entries = readEntries(root, hashes, stored, onProgress);
  return makeTermIndex({ ...contentsOf(entries, roles, version), stored }, { root, name: PAST_CACHE });
}
