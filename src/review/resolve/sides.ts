// What git knows of a merge, rebase, cherry-pick or revert: its unmerged files, and `.context/` in each of its commits.
import path from "node:path";
import { CONTEXT, PATHS } from "../../context/layout.js";
import { decodeVerbatim } from "../../context/writer/encoding.js";
import { CmapError } from "../../platform/errors.js";
import { statOf } from "../../platform/files.js";
import { conflictEntries, idsByPath, indexEntries, treeEntries, type GitEntry } from "../../platform/git-entries.js";
import { gitFolder } from "../../platform/git-folder.js";
import { git, readBlobs, throwIfRefused } from "../../platform/git.js";
import { isWithin } from "../../platform/paths.js";
import { each, type Three } from "./three-way.js";

/** Blob ids by root-relative path. */
export type Tree = Map<string, string>;
export type Stages = Three<string | undefined>;

export interface Sides {
  trees: Three<Tree>;
  unmerged: Map<string, Stages>;
  /** False once the merge is committed, or if there is none. */
  isUnderWay: boolean;
}

const STAGES = [undefined, "base", "ours", "theirs"] as const;

function treeOf(root: string, commit: string | undefined): Tree {
  return idsByPath(commit ? treeEntries(root, commit, CONTEXT) : []);
}

function stagesOf(entries: GitEntry[]): Map<string, Stages> {
  const found = new Map<string, Stages>();
  for (const { path: file, id, stage } of entries) {
    const side = STAGES[stage];
    if (side) found.set(file, { base: undefined, ours: undefined, theirs: undefined, ...found.get(file), [side]: id });
  }
  return found;
}

const commitOf = (root: string, name: string): string | undefined =>
  git(root, ["rev-parse", "--verify", "--quiet", `${name}^{commit}`])?.trim();

function joining(root: string, ours: string, theirs: string): Stages {
  return { base: git(root, ["merge-base", ours, theirs])?.trim(), ours, theirs };
}

function commitsUnderWay(root: string): Stages | undefined {
  if (commitOf(root, "MERGE_HEAD")) return joining(root, "HEAD", "MERGE_HEAD");
  if (commitOf(root, "REVERT_HEAD")) return { base: "REVERT_HEAD", ours: "HEAD", theirs: "REVERT_HEAD^" };
  // REBASE_HEAD can outlive its rebase.
  const isRebasing = ["rebase-merge", "rebase-apply"].some((name) => statOf(path.join(gitFolder(root) ?? root, name)));
  const picked = ["CHERRY_PICK_HEAD", ...(isRebasing ? ["REBASE_HEAD"] : [])].find((name) => commitOf(root, name));
  return picked ? { base: `${picked}^`, ours: "HEAD", theirs: picked } : undefined;
}

/** A squash or a popped stash names no other commit. All that came in without a conflict counts as theirs. */
function treesFromIndex(root: string, unmerged: Map<string, Stages>): Three<Tree> {
  const head = [...treeOf(root, "HEAD")];
  const trees = {
    // Which audit records are new is not known, so any may be.
    base: new Map(head.filter(([file]) => !isWithin(file, PATHS.audit))),
    ours: new Map(head),
    theirs: idsByPath(indexEntries(root, CONTEXT)),
  };
  for (const [file, stages] of unmerged)
    for (const side of ["base", "theirs"] as const) {
      const blob = stages[side];
      if (blob) trees[side].set(file, blob);
      else if (side === "theirs") trees[side].delete(file);
    }
  return trees;
}

export function readSides(root: string): Sides {
  if (!gitFolder(root)) {
    const fix = "Run it in a git clone, after a merge, rebase or cherry-pick.";
    throw new CmapError({ code: "no-git", message: "This project is in no git repository.", fix });
  }
  const unmerged = stagesOf(conflictEntries(root, "open", CONTEXT));
  if (unmerged.size === 0) throwIfRefused(root);
  const underWay = commitsUnderWay(root);
  if (!underWay && unmerged.size > 0) return { trees: treesFromIndex(root, unmerged), unmerged, isUnderWay: true };
  const none = { base: undefined, ours: undefined, theirs: undefined };
  const commits = underWay ?? (commitOf(root, "HEAD^2") ? joining(root, "HEAD^1", "HEAD^2") : none);
  return { trees: each(commits, (commit) => treeOf(root, commit)), unmerged, isUnderWay: !!underWay };
}

export function blobText(root: string, name: string | undefined): string | undefined {
  const [bytes] = name === undefined ? [] : readBlobs(root, [name]);
  return bytes && decodeVerbatim(bytes);
}

/** What both branches started from, for a file whose markers were staged or committed. */
export function forgottenBase(root: string, file: string, { trees, isUnderWay }: Sides): string | undefined {
  const staged = stagesOf(conflictEntries(root, "closed", CONTEXT)).get(file);
  if (isUnderWay && staged) return blobText(root, staged.base ?? trees.base.get(file)) ?? "";
  const merge = git(root, ["rev-list", "-1", "--merges", "HEAD", "--", `:(literal)${file}`])?.trim();
  if (!merge || !/^<{7}/m.test(blobText(root, `${merge}:./${file}`) ?? "")) return undefined;
  const { base } = joining(root, `${merge}^1`, `${merge}^2`);
  return base && (blobText(root, `${base}:./${file}`) ?? "");
}

/** Tells git that these files are settled, as they are on the disk. */
export function stage(root: string, files: string[]): void {
  const input = files.map((file) => `${file}\0`).join("");
  if (files.length === 0 || git(root, ["update-index", "--add", "--remove", "-z", "--stdin"], input) !== undefined)
    return;
  const message = "The files are merged, but git could not stage them.";
  throw new CmapError({ code: "cannot-stage", message, fix: `Run: git add ${CONTEXT}`, exitCode: 3 });
}
