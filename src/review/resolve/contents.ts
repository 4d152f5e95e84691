// The files that both branches have, and changed differently.
import { PATHS, slugOf, trustOf } from "../../context/layout.js";
import { hasConflictMarkers, lineAt, shellQuote } from "../../platform/text.js";
import { attempt, CmapError, unlessRefused } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { isWithin, nameOf } from "../../platform/paths.js";
import { additionsTo } from "./doc.js";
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

/** Choosing one side of a doc is the person's right, but they may not have seen what it costs. */
function noteLosses(merge: Merge, path: string, { base, ours, theirs }: Three<string>, now: string): void {
  if (trustOf(path) !== "canonical" || !path.endsWith(".md")) return;
  const lostOf = (side: string): string[] => {
    const missing = new Set(additionsTo(now, side, path));
    return additionsTo(base, side, path).filter((added) => missing.has(added));
  };
  const lost = unlessRefused(() => unique([ours, theirs].flatMap(lostOf))) ?? [];
  if (lost.length > 0)
    merge.notes.push(`${path}: Taken as you left it, without what a branch added: ${someOf(lost, 5)}.`);
}

/** A file that git lists as unmerged. */
export function mergeStages(merge: Merge, path: string, stages: Stages): void {
  const { root } = merge.draft;
  const [bytes, now = ""] = [merge.draft.readBytes(path), merge.read(path)];
  const texts = each(stages, (blob) => blobText(root, blob) ?? "");
  // git leaves ours, with no markers, in a file that it takes for binary. An old git does not note what it wrote.
  const isAsGitLeftIt = now === blobText(root, `AUTO_MERGE:./${path}`) || (bytes?.includes(0) && now === texts.ours);
  const isOneSideOfRecord = isWithin(path, PATHS.reviews) && [texts.ours, texts.theirs].includes(now);
  if (!hasConflictMarkers(now) && !isAsGitLeftIt && !isOneSideOfRecord) return noteLosses(merge, path, texts, now);
  // What the person has settled so far stands on both sides of the markers that are left.
  const shown = trustOf(path) === "canonical" && !isAsGitLeftIt ? versionsIn(now) : undefined;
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
