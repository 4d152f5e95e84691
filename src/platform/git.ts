import { spawnSync } from "node:child_process";
import path from "node:path";
import { CmapError } from "./errors.js";
import { readText, statOf } from "./files.js";
import { unique } from "./order.js";
import { isWithin } from "./paths.js";

/** What git printed, or undefined if it failed or is not installed. */
export function git(root: string, args: string[], input?: string): string | undefined {
  const result = spawnSync("git", ["--no-optional-locks", "-c", "core.quotePath=false", ...args], {
    cwd: root,
    input,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  return result.status === 0 ? result.stdout : undefined;
}

/** The paths that a git command prints under `-z`. */
export function gitPaths(root: string, args: string[]): string[] | undefined {
  return git(root, args)?.split("\0").filter(Boolean);
}

export function gitUser(root: string): string | undefined {
  return git(root, ["config", "user.name"])?.trim() || undefined;
}

/** The commit that `ref` names, or a clear error. */
export function resolveCommit(root: string, ref: string): string {
  const commit = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])?.trim();
  if (commit) return commit;
  const fix = "Name a branch, tag or commit that this clone has; a shallow clone may need `git fetch`.";
  throw new CmapError({ code: "unknown-ref", message: `git knows no commit called "${ref}".`, fix });
}

/** Staged, unstaged and untracked files under the root, outside `.context/`; undefined without git. */
export function changedFiles(root: string): string[] | undefined {
  const prefix = git(root, ["rev-parse", "--show-prefix"])?.trim();
  const entries = gitPaths(root, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", "."]);
  if (prefix === undefined || !entries) return undefined;
  const files = entries.map((entry) => entry.slice(3 + prefix.length).normalize("NFC"));
  return unique(files.filter((file) => !file.endsWith("/") && !isWithin(file, ".context"))).sort();
}

export interface Head {
  branch?: string;
  commit?: string;
}

function gitFolder(root: string): string | undefined {
  for (let folder = root; ; folder = path.dirname(folder)) {
    const marker = path.join(folder, ".git");
    const stat = statOf(marker);
    if (stat?.isDirectory()) return marker;
    if (stat) return path.resolve(folder, readText(marker)?.replace("gitdir:", "").trim() ?? "");
    if (folder === path.dirname(folder)) return undefined;
  }
}

/** The branch and commit checked out. Reads git's files where it can, since a process costs 5 ms. */
export function readHead(root: string): Head {
  const folder = gitFolder(root);
  const head = folder && readText(path.join(folder, "HEAD"))?.trim();
  if (!folder || !head) return {};
  if (!head.startsWith("ref: ")) return { commit: head };
  const ref = head.slice("ref: ".length);
  const common = path.resolve(folder, readText(path.join(folder, "commondir"))?.trim() ?? ".");
  const commit = readText(path.join(common, ref)) ?? git(root, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  // A reftable repository keeps this placeholder in HEAD.
  const branch = ref === "refs/heads/.invalid" ? git(root, ["branch", "--show-current"])?.trim() : ref;
  return { branch: branch?.replace(/^refs\/heads\//, "") || undefined, commit: commit?.trim() };
}
