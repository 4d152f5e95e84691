// What each recent commit wrote in each file. A task's words are more often in the code than in the message.
import { isCodePath } from "../../languages/registry.js";
import { readCache, writeCache } from "../../platform/cache.js";
import { git, isPartialClone } from "../../platform/git.js";
import { topicTerms } from "../../platform/terms.js";
import type { Commit } from "../history.js";

/** By the name that a file had in that commit: how many lines it gained, and their terms, joined by spaces. */
export type Written = Record<string, [lines: number, terms: string]>;

const CACHE = "precedent-diffs.json";
/** Each costs git about 3 ms, once. */
const MOST_COMMITS = 500;
const MOST_FILES = 200;
const MOST_LINES = 1500;
/** A longer line is data or built code. */
const LONGEST_LINE = 400;
const BATCH = 100;

function parseDiff(diff: string): Written {
  const files = diff.split("\ndiff --git ").flatMap((patch): [string, Written[string]][] => {
    const [head = "", ...hunks] = patch.split("\n@@ ");
    const file = /\n\+\+\+ ([^\t\n]+)/.exec(head)?.[1]?.normalize("NFC");
    if (!file || file === "/dev/null") return [];
    const added = hunks.flatMap((hunk) => hunk.split("\n").filter((line) => line.startsWith("+")));
    // A hunk's first line names the function that it is in.
    const places = hunks.map((hunk) => /@@(.*)/.exec(hunk)?.[1] ?? "");
    const lines = isCodePath(file) ? [...places, ...added].filter((line) => line.length <= LONGEST_LINE) : [];
    return [[file, [added.length, topicTerms(lines.slice(0, MOST_LINES).join("\n")).join(" ")]]];
  });
  return Object.fromEntries(files);
}

/** Null stands for a commit whose objects git could not read. */
function readDiffs(root: string, hashes: string[]): [string, Written | null][] {
  const shape = ["-p", "-U0", "-w", "-M", "--no-prefix", "--relative", "--format=%ncommit %H"];
  const plain = ["--no-show-signature", "--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short"];
  const args = ["-c", "core.bigFileThreshold=1m", "log", "--no-walk=unsorted", "--stdin", ...shape, ...plain];
  const log = git(root, args, `${hashes.join("\n")}\n`);
  if (log !== undefined) {
    const entries = log.split("\ncommit ").slice(1);
    return entries.map((entry) => [entry.split("\n", 1).join(), parseDiff(entry)]);
  }
  if (hashes.length === 1) return hashes.map((hash) => [hash, null]);
  const half = hashes.length >> 1;
  return [...readDiffs(root, hashes.slice(0, half)), ...readDiffs(root, hashes.slice(half))];
}

/** By hash, for the newest commits. A partial clone would download the old contents, so it gives none. */
export function readWritten(root: string, commits: Commit[]): Map<string, Written | null> {
  const hashes = commits
    .slice(0, MOST_COMMITS)
    .filter(({ files }) => files.length <= MOST_FILES)
    .map(({ hash }) => hash);
  const known = new Map(readCache<[string, Written | null][]>(root, CACHE));
  const unread = hashes.filter((hash) => !known.has(hash));
  if (unread.length > 0 && isPartialClone(root)) return new Map();
  for (let at = 0; at < unread.length; at += BATCH)
    for (const [hash, written] of readDiffs(root, unread.slice(at, at + BATCH))) known.set(hash, written);
  const fresh = new Map(hashes.map((hash) => [hash, known.get(hash) ?? null]));
  if (unread.length > 0) writeCache(root, CACHE, [...fresh]);
  return fresh;
}
