// The project's recent commits. Each is read from git once, so a new commit, a rebase or a change of branch is cheap.
import path from "node:path";
import { readCache, writeCache } from "../platform/cache.js";
import { statOf } from "../platform/files.js";
import { git, readHead, isPartialClone } from "../platform/git.js";
import { unique } from "../platform/order.js";
import { isWithin } from "../platform/paths.js";

export interface Commit {
  hash: string;
  subject: string;
  /** The message after its subject, as written; a very long one is cut. */
  body: string;
  /** When it was committed, in seconds since 1970. */
  time: number;
  /** The day it was committed, as `2026-03-01`. */
  date: string;
  /** Root-relative, under the names that they have at HEAD; a deleted file keeps its last. None of `.context/`. */
  files: string[];
  /** The name that it knew a file by, where that has changed since. */
  namesThen?: Record<string, string>;
  /** Those of its files that it moved and did not edit. */
  moved?: string[];
  /** It has no parent. */
  isFirst?: boolean;
}

export interface History {
  /** Newest first, without merges. Empty without git or commits. */
  commits: Commit[];
  /** What is missing and what it would add, as a sentence for the user. */
  note?: string;
  /** Tells {@link isCurrent} what the commits were read from. */
  version: HistoryVersion;
}

export interface HistoryVersion {
  head?: string;
  /** Git's list of the commits at which a shallow clone ends, and when it was written. */
  shallow?: [file: string, mtime: number];
}

/** With its files under the names that they had then. */
export interface RawCommit extends Commit {
  renames: [from: string, to: string][];
}

interface Stored {
  version: HistoryVersion;
  commits: RawCommit[];
}

const CACHE = "history.json";
const MOST_COMMITS = 3000;
const LONGEST_BODY = 8000;
const WOULD_ADD = "would add the words of past work, and how often each file changes";

/** Whether history is as it was, without starting git. */
export function isCurrent(root: string, { head, shallow }: HistoryVersion): boolean {
  return readHead(root).commit === head && (!shallow || statOf(shallow[0])?.mtimeMs === shallow[1]);
}

/** Whether at most so many commits have come since `read`. */
export function hasFewUnread(root: string, read: HistoryVersion | undefined, most: number): boolean {
  if (!readHead(root).commit || (read && isCurrent(root, read))) return true;
  // Deepening a shallow clone adds commits below those that were read.
  const since = read?.head && !read.shallow ? [`^${read.head}`] : [];
  return Number(git(root, ["rev-list", "--count", `-${most + 1}`, "HEAD", ...since, "--"])) <= most;
}

function parseCommit(entry: string): RawCommit {
  const [hash = "", parents, time, date = "", subject = "", message = "", ...fields] = entry.split("\0");
  // Cut at a line's end, since half a secret no longer looks like one.
  const end = message.length > LONGEST_BODY ? message.lastIndexOf("\n", LONGEST_BODY) + 1 : undefined;
  const body = message.slice(0, end).replace(/\r\n?/g, "\n").trim();
  const commit: RawCommit = { hash, time: Number(time), date, subject, body, files: [], renames: [] };
  if (!parents) commit.isFirst = true;
  for (let at = 0; at + 1 < fields.length;) {
    const status = fields[at++]?.trim();
    const from = status?.startsWith("R") ? fields[at++]?.normalize("NFC") : undefined;
    const file = fields[at++]?.normalize("NFC");
    if (!file || isWithin(file, ".context")) continue;
    commit.files.push(file);
    if (from) commit.renames.push([from, file]);
    if (status === "R100") (commit.moved ??= []).push(file);
  }
  return commit;
}

function logOf(root: string, hashes: string[], renames: string): string[] | undefined {
  if (hashes.length === 0) return [];
  const shape = [
    "-z",
    "--name-status",
    renames,
    "-l1000",
    "--relative",
    "--root",
    "--format=%x00%x00%x01%H%x00%P%x00%ct%x00%cs%x00%s%x00%b",
  ];
  const plain = ["--no-show-signature", "--no-color", "--encoding=UTF-8"];
  const log = git(root, ["log", "--no-walk=unsorted", "--stdin", ...shape, ...plain], `${hashes.join("\n")}\n`);
  return log?.split("\0\0\x01").slice(1);
}

/** Later entries for a commit replace earlier ones. */
export function readCommits(root: string, hashes: string[]): RawCommit[] {
  const exact = logOf(root, hashes, "-M100%") ?? [];
  // A file that was edited as it moved shows only by its contents, which a partial clone would download.
  const moving = exact
    .filter((entry) => /\0\n?A\0/.test(entry) && /\0\n?D\0/.test(entry))
    .map((entry) => entry.split("\0", 1).join());
  const partial = moving.length > 0 && isPartialClone(root);
  // One missing object fails the whole call, and must not cost the other commits their renames.
  const similar = partial
    ? []
    : (logOf(root, moving, "-M") ?? moving.flatMap((hash) => logOf(root, [hash], "-M") ?? []));
  return [...exact, ...similar].map(parseCommit);
}

/** The newest commits that changed the project, without merges. */
export function listCommits(root: string, head: string, most: number): { version: HistoryVersion; hashes: string[] } {
  const [prefix, shallowFile = ""] =
    git(root, ["rev-parse", "--show-prefix", "--git-path", "shallow"])?.split("\n") ?? [];
  const file = path.resolve(root, shallowFile);
  const stat = statOf(file);
  const version: HistoryVersion = { head, shallow: stat?.isFile() ? [file, stat.mtimeMs] : undefined };
  const listed = git(root, ["rev-list", "--no-merges", "--parents", `-${most}`, head, "--", ...(prefix ? ["."] : [])]);
  // A failure is no answer to keep: git may read the same commit once it is mended.
  if (listed === undefined) return { version: {}, hashes: [] };
  // The oldest commit of a shallow clone seems to add every file, which says nothing of it.
  const lines = listed.split("\n").filter((line) => (version.shallow ? line.includes(" ") : line !== ""));
  return { version, hashes: lines.map((line) => line.split(" ")[0] ?? "") };
}

function update(root: string, head: string, stored: Stored | undefined): Stored {
  const { version, hashes } = listCommits(root, head, MOST_COMMITS);
  const known = new Map(stored?.commits.map((commit) => [commit.hash, commit]));
  const unread = hashes.filter((hash) => !known.has(hash));
  for (const commit of readCommits(root, unread)) known.set(commit.hash, commit);
  const fresh = { version, commits: hashes.flatMap((hash) => known.get(hash) ?? []) };
  writeCache(root, CACHE, fresh);
  return fresh;
}

export function followRenames(commits: RawCommit[]): Commit[] {
  const latest = new Map<string, string>();
  return commits.flatMap(({ renames, ...commit }) => {
    const moves = new Map(renames.map(([from, to]) => [from, latest.get(to) ?? to]));
    const nameNow = (file: string): string => latest.get(file) ?? file;
    const files = unique(commit.files.map(nameNow));
    const changed = commit.files.filter((file) => latest.has(file)).map((file) => [nameNow(file), file] as const);
    if (changed.length > 0) commit.namesThen = Object.fromEntries(changed);
    commit.moved &&= commit.moved.map(nameNow);
    for (const [from, to] of moves) latest.set(from, to);
    return files.length > 0 ? [{ ...commit, files }] : [];
  });
}

/** What a history of so many commits lacks, as a sentence for the user. */
export function noteOnHistory({ head, shallow }: HistoryVersion, commits: number): string | undefined {
  if (!head) return `There is no git history here. Commits ${WOULD_ADD}.`;
  if (shallow) return `This clone is shallow. \`git fetch --unshallow\` ${WOULD_ADD}.`;
  return commits === 0 ? `Git gave no commits for this folder. They ${WOULD_ADD}.` : undefined;
}

/** The newest 3,000 commits that changed the project. Works without git, and in a shallow clone or a subfolder. */
export function readHistory(root: string): History {
  const head = readHead(root).commit;
  if (!head) return { commits: [], version: {}, note: noteOnHistory({}, 0) };
  const stored = readCache<Stored>(root, CACHE);
  const { version, commits } = stored && isCurrent(root, stored.version) ? stored : update(root, head, stored);
  return { commits: followRenames(commits), version, note: noteOnHistory(version, commits.length) };
}

/** A subject as a task would be worded: without its conventional type and its pull request's number. */
export function parseSubject(subject: string): { type?: string; scope?: string; text: string } {
  const [prefix = "", type, scope] = /^(\w+)(?:\(([^)]*)\))?!?:\s*/.exec(subject) ?? [];
  const text = subject.slice(prefix.length).replace(/\s?\((?:\w+ )?#\d+\)/g, "");
  return { type: type?.toLowerCase(), scope, text: text.trim() };
}
