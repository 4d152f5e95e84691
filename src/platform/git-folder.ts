// Where git keeps a work tree's state, found as git finds it but without starting it.
import path from "node:path";
import { readText, statOf } from "./files.js";

/** Whether `folder` is the top of a work tree. git passes over a `.git` folder with no HEAD, such as an empty one. */
export function isWorkTreeTop(folder: string): boolean {
  const marker = path.join(folder, ".git");
  const stat = statOf(marker);
  return stat?.isDirectory() ? statOf(path.join(marker, "HEAD")) !== undefined : stat !== undefined;
}

/** The git folder of the work tree around `root`; a linked worktree has one of its own. */
export function gitFolder(root: string): string | undefined {
  for (let folder = root; ; folder = path.dirname(folder)) {
    if (isWorkTreeTop(folder)) {
      const marker = path.join(folder, ".git");
      return path.resolve(folder, readText(marker)?.replace("gitdir:", "").trim() ?? marker);
    }
    if (folder === path.dirname(folder)) return undefined;
  }
}
