import fs from "node:fs";
import path from "node:path";
import { makeIgnoredFolder } from "../../platform/cache.js";
import { CmapError } from "../../platform/errors.js";
import { ifPresent, resolveInside, statOf } from "../../platform/files.js";
import { checkoutOf } from "../../platform/git.js";
import { sha256 } from "../../platform/hash.js";
import { isWithin } from "../../platform/paths.js";
import { replaceFile, whenReleased } from "../../platform/replace-file.js";
import { applyStep, clearStaging, type Journal, type JournalStep, type Staging } from "../../platform/staging.js";
import { PATHS } from "../layout.js";
import type { Edit } from "./draft.js";

/** Gives the file that the edit replaces, if there is one. */
function refuseUnlessWritable(root: string, { path: file, before, after }: Edit): fs.Stats | undefined {
  const target = resolveInside(root, file);
  const stat = statOf(target);
  if (stat?.isFile() === false) {
    throw new CmapError({
      code: "not-a-file",
      message: "This is not a regular file.",
      path: file,
      fix: "Name a file.",
    });
  }
  const now = stat && ifPresent(() => fs.readFileSync(target));
  if (before ? !now?.equals(before) : now) {
    const message = "This file was edited while cmap was changing it; nothing was written.";
    throw new CmapError({ code: "changed-meanwhile", message, path: file, fix: "Run the command again.", exitCode: 3 });
  }
  let folder = path.dirname(target);
  while (!statOf(folder)) folder = path.dirname(folder);
  // The trailing separator makes this fail where a file stands in a folder's place.
  fs.accessSync(folder + path.sep, fs.constants.W_OK);
  if (before && after) fs.accessSync(target, fs.constants.W_OK);
  return stat;
}

/** Flushed where it replaces something, so that a power cut cannot leave an empty file in its place. */
function stage(file: string, bytes: Buffer, replaces?: fs.Stats): void {
  fs.writeFileSync(file, bytes, { flush: replaces !== undefined });
  if (!replaces) return;
  fs.chmodSync(file, replaces.mode);
  if (process.getuid?.() === 0) fs.chownSync(file, replaces.uid, replaces.gid);
}

/** All that can run out of room comes first: if it does, the journal stays and the next command completes the change. */
function undo(root: string, staging: Staging, edits: Edit[]): void {
  const steps = edits.map(({ path: file, before }, at) => {
    const [target, spare] = [resolveInside(root, file), path.join(staging.folder, `undo-${at}`)];
    if (before) stage(spare, before, statOf(target));
    return () => (before ? replaceFile(spare, target) : whenReleased(() => fs.rmSync(target, { force: true })));
  });
  for (const step of steps) step();
}

/** Puts the edits on disk, all or none. The caller is the only writer. */
export function commit(root: string, staging: Staging, edits: Edit[]): void {
  if (edits.length === 0) return;
  const replaced = edits.map((edit) => refuseUnlessWritable(root, edit));
  for (const folder of [PATHS.generated, PATHS.out, PATHS.backups]) {
    if (edits.some((edit) => isWithin(edit.path, folder))) makeIgnoredFolder(resolveInside(root, folder));
  }
  const steps = edits.map(({ path: file, before, after }): JournalStep => ({
    path: file,
    before: before && sha256(before),
    action: after ? "write" : "remove",
  }));
  let done = 0;
  try {
    fs.mkdirSync(staging.folder);
    edits.forEach(({ after }, at) => after && stage(path.join(staging.folder, String(at)), after, replaced[at]));
    // One rename is whole or absent by itself.
    if (edits.length > 1) {
      const journal: Journal = { checkout: checkoutOf(root), steps };
      fs.writeFileSync(`${staging.journal}.new`, JSON.stringify(journal), { flush: true });
      replaceFile(`${staging.journal}.new`, staging.journal);
    }
    for (const step of steps) {
      applyStep(root, staging, step, done);
      done++;
    }
  } catch (error) {
    undo(root, staging, edits.slice(0, done));
    clearStaging(staging);
    throw error;
  }
  clearStaging(staging);
}
