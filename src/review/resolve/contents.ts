// The files that both branches have, and changed differently.
import { PATHS, slugOf, trustOf } from "../../context/layout.js";
import { encodingOf, hasConflictMarkers, lineAt, shellQuote } from "../../platform/text.js";
import { attempt, CmapError } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import { nameOf } from "../../platform/paths.js";
import { mergeFile, type MergedFile } from "./file.js";
import { versionsIn } from "./markers.js";
import type { Merge } from "./merge.js";
import { blobText, forgottenBase, type Stages } from "./sides.js";
import { each, type Three } from "./three-way.js";

const byHand = (path: string): string =>
  `Keep what still holds of both sides, delete the marker lines, and run: git add ${shellQuote(path)}`;

function keepCheckpoint(merge: Merge, path: string, { text, branch = "" }: NonNullable<MergedFile["setAside"]>): void {
  const names = [slugOf(branch), `${slugOf(nameOf(path).slice(0, -".md".length))}-${sha256(text, 6)}`];
  const name = names.find((one) => one && !merge.draft.exists(`${PATHS.checkpoints}/${one}.md`));
  if (!name) return;
  merge.write(`${PATHS.checkpoints}/${name}.md`, text);
  merge.notes.push(`The other checkpoint is now: cmap checkpoint read --name ${name}`);
}

/** Writes the merge of the first of `attempts` that can be read, and asks about what is left. */
export function writeMerged(merge: Merge, path: string, ...attempts: Three<string>[]): void {
  let result: MergedFile | CmapError | undefined;
  for (const texts of attempts)
    if (!result || result instanceof CmapError) result = attempt(() => mergeFile(texts, path));
  if (!result || result instanceof CmapError)
    return merge.ask({
      path,
      message: `It cannot be merged by its meaning. ${result?.message ?? ""}`,
      fix: byHand(path),
    });
  const { text, conflicts, notes, setAside } = result;
  merge.write(path, text);
  merge.notes.push(...notes.map((note) => `${path}: ${note}`));
  if (setAside) keepCheckpoint(merge, path, setAside);
  const markers = [...text.matchAll(/^<{7} ours$/gm)];
  const fix = "Keep one, delete the marker lines, and run: cmap resolve";
  for (const [at, message] of conflicts.entries())
    merge.ask({ path, line: lineAt(text, markers[at]?.index ?? 0), message, fix });
}

/** A file that git lists as unmerged. One without markers has been settled by hand, unless git took it for binary. */
export function mergeStages(merge: Merge, path: string, stages: Stages): void {
  const { root } = merge.draft;
  const [bytes, now = ""] = [merge.draft.readBytes(path), merge.read(path)];
  const texts = each(stages, (blob) => blobText(root, blob) ?? "");
  const isBinary = bytes && (encodingOf(bytes) !== "utf-8" || bytes.includes(0)) && now === texts.ours;
  if (!hasConflictMarkers(now) && !isBinary) return;
  // What the person has settled so far stands on both sides of the markers that are left.
  const isEdited = trustOf(path) === "canonical" && now !== blobText(root, `AUTO_MERGE:./${path}`);
  const shown = isEdited ? versionsIn(now) : undefined;
  writeMerged(merge, path, ...(shown ? [{ ...shown, base: texts.base }] : []), texts);
}

/** A file that was staged or committed with its markers in it. */
export function mergeMarkers(merge: Merge, path: string): void {
  const shown = versionsIn(merge.read(path) ?? "");
  // Without a base, a fact that one branch forgot looks like one that the other added.
  const isSafe = trustOf(path) !== "canonical";
  const base = forgottenBase(merge.draft.root, path, merge.sides) ?? shown?.base ?? (isSafe ? "" : undefined);
  if (shown && base !== undefined) return writeMerged(merge, path, { ...shown, base });
  const message = shown
    ? "git no longer knows what the two sides started from."
    : "Its conflict markers do not pair up.";
  merge.ask({ path, message, fix: byHand(path) });
}
