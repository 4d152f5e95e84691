import { git } from "../../platform/git.js";

export const IGNORED_FIX = "Change the rule that `git check-ignore -v` names, or use `git add -f`.";

/** Those of the files that git would leave out of a commit. A file that it tracks is not among them. */
export function ignoredByGit(root: string, files: string[]): string[] {
  if (files.length === 0) return [];
  return git(root, ["check-ignore", "--stdin", "-z"], files.join("\0"))?.split("\0").filter(Boolean) ?? [];
}
