// What old commits changed, and how much of that still stands.
import { git, isPartialClone } from "../../platform/git.js";
import { memoize } from "../../platform/memo.js";
import { nameOf } from "../../platform/paths.js";
import type { Commit } from "../history.js";
import { isLockfile, type Sources } from "./sources.js";

/** One commit's change to one file that is still there. Lines are trimmed, and trivial ones left out. */
export interface FileChange {
  path: string;
  added: string[];
  removed: string[];
  /** Whether the file has a line today. */
  has: (line: string) => boolean;
}

const SHORTEST_LINE = 12;

/** A change of quotes, semicolons or spacing changes nothing. */
const essence = (line: string): string => line.replace(/[\s;,'"]+/g, "");

function linesMarked(patch: string, mark: "+" | "-"): string[] {
  return patch
    .slice(patch.indexOf("\n@@"))
    .split("\n")
    .filter((line) => line.startsWith(mark))
    .map((line) => line.slice(1).trim())
    .filter((line) => line.length >= SHORTEST_LINE);
}

/** Without a commit's patch, as in a partial clone, where git would download it, there is no entry for it. */
export function readChanges(sources: Sources, commits: Commit[]): Map<Commit, FileChange[]> {
  const { root } = sources.index;
  if (commits.length === 0 || isPartialClone(root)) return new Map();
  const shape = ["-p", "-U0", "-M", "--relative", "--root", "--no-prefix", "--format=%x00%H"];
  const plain = ["--no-show-signature", "--no-color", "--no-ext-diff", "--no-textconv"];
  const input = commits.map(({ hash }) => `${hash}\n`).join("");
  const log = git(root, ["log", "--no-walk=unsorted", "--stdin", ...shape, ...plain], input) ?? "";
  const patches = new Map(log.split("\0").map((entry) => [entry.split("\n", 1).join(), entry]));
  const linesOf = memoize((path: string) => new Set(sources.textOf(path).split("\n").map(essence)));

  function changeIn(commit: Commit, patch: string): FileChange[] {
    const then = /^\+\+\+ (.*?)\t?$/m.exec(patch)?.[1];
    if (then === undefined || isLockfile(then)) return [];
    const path = commit.files.includes(then) ? then : commit.files.find((file) => nameOf(file) === nameOf(then));
    if (path === undefined || !sources.paths.has(path)) return [];
    const has = (line: string): boolean => linesOf(path).has(essence(line));
    return [{ path, added: linesMarked(patch, "+"), removed: linesMarked(patch, "-"), has }];
  }

  return new Map(
    commits.flatMap((commit) => {
      const files = patches.get(commit.hash)?.split("\ndiff --git ").slice(1);
      return files ? [[commit, files.flatMap((patch) => changeIn(commit, patch))] as const] : [];
    }),
  );
}

/** The share of these lines that the file has today; 1 of none. */
export function shareStanding({ has }: FileChange, lines: string[]): number {
  return lines.length === 0 ? 1 : lines.filter(has).length / lines.length;
}
