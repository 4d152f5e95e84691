// When a doc's lines were written, and where the code had a word then. Without git, or its old contents, nothing is known.
import { git, gitPaths } from "../platform/git.js";

export interface LineOrigin {
  commit: string;
  /** When its author wrote it, in milliseconds. */
  time: number;
}

/** By line number. A line that is not committed has none. */
export function lineOrigins(root: string, path: string): Map<number, LineOrigin> {
  const blame = git(root, ["blame", "--line-porcelain", "-w", "-M", "--", path]) ?? "";
  const entries = [...blame.matchAll(/^([\da-f]{40,}) \d+ (\d+).*\n(?:author.*\n)*?author-time (\d+)$/gm)];
  return new Map(
    entries.flatMap(([, commit = "", line, time]) =>
      /^0+$/.test(commit) ? [] : [[Number(line), { commit, time: 1000 * Number(time) }]],
    ),
  );
}

/** The text files of a commit that have all of `parts`. */
export function filesWith(root: string, commit: string, parts: string[]): string[] {
  const patterns = parts.flatMap((part) => ["-e", part]);
  const found = gitPaths(root, ["grep", "-lzIF", "--no-full-name", "--all-match", ...patterns, commit, "--"]) ?? [];
  return found.map((entry) => entry.slice(commit.length + 1));
}

export function filesAt(root: string, revision: string): string[] | undefined {
  return gitPaths(root, ["ls-tree", "-r", "-z", "--name-only", revision]);
}
