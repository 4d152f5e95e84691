// The files of a commit or of the index, as git lists them. Paths are relative to the root.
import { gitPaths } from "./git.js";

export interface GitEntry {
  path: string;
  kind: "file" | "symlink" | "submodule";
  /** The id of its content; for a submodule, of a commit. */
  id: string;
  /** In the index, a conflicted file has 1 for the base, 2 for ours and 3 for theirs. Otherwise 0. */
  stage: number;
}

/** `MODE TYPE ID\tPATH` in a tree, `MODE ID STAGE\tPATH` in the index. */
const ENTRY = /^(\d+) (?:(?:blob|commit) )?(\w+)(?: (\d))?\t(.*)$/s;
const KINDS: Record<string, GitEntry["kind"]> = { "120000": "symlink", "160000": "submodule" };

function entriesOf(root: string, args: string[], within?: string): GitEntry[] {
  return (gitPaths(root, within ? [...args, "--", `:(literal)${within}`] : args) ?? []).map((entry) => {
    const [, mode = "", id = "", stage = 0, path = ""] = ENTRY.exec(entry) ?? [];
    return { path, kind: KINDS[mode] ?? "file", id, stage: Number(stage) };
  });
}

/** Empty if git cannot read the revision. */
export function treeEntries(root: string, revision: string, within?: string): GitEntry[] {
  return entriesOf(root, ["ls-tree", "-r", "-z", revision], within);
}

export function indexEntries(root: string, within?: string): GitEntry[] {
  return entriesOf(root, ["ls-files", "-z", "--stage"], within);
}

/** The stages of files in conflict, or of those whose conflict `git add` has since closed. */
export function conflictEntries(root: string, state: "open" | "closed", within?: string): GitEntry[] {
  return entriesOf(root, ["ls-files", "-z", state === "open" ? "--unmerged" : "--resolve-undo"], within);
}

/** The id of each entry's content, by path. */
export function idsByPath(entries: GitEntry[]): Map<string, string> {
  return new Map(entries.map(({ path, id }) => [path, id]));
}
