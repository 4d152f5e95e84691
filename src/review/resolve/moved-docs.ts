// The files that one branch removed, renamed or merged into another, while the other changed them.
import { PATHS, trustOf } from "../../context/layout.js";
import { parseFile } from "../../context/parse/file.js";
import { unlessRefused } from "../../platform/errors.js";
import { someOf } from "../../platform/lists.js";
import { memoize } from "../../platform/memo.js";
import { isWithin } from "../../platform/paths.js";
import { hasConflictMarkers, shellQuote } from "../../platform/text.js";
import { writeMerged } from "./contents.js";
import { additionsTo } from "./doc.js";
import type { Merge } from "./merge.js";
import { renamingsIn, successorOf, type Renamings } from "./renamings.js";
import { BRANCHES, type Branch, type Three } from "./three-way.js";

type Side = keyof Three<unknown>;

function moduleIdIn(merge: Merge, side: Side, path: string): string | undefined {
  return isWithin(path, PATHS.modules) ? parseFile(path, () => merge.textIn(side, path) ?? "").module?.id : undefined;
}

/** Where a branch keeps what a doc of the base said. */
export function placeFinder(merge: Merge, side: Branch): (path: string) => string | undefined {
  const { trees, unmerged } = merge.sides;
  const tree = trees[side];
  const renamings = renamingsIn(
    merge.draft,
    [...tree.keys()].filter((file) => !trees.base.has(file)),
  );
  const idOf = memoize((path: string) => moduleIdIn(merge, side, path));
  const added = [...tree.keys()].filter((path) => trustOf(path) === "canonical" && !trees.base.has(path));
  const docOf = (id: string): string | undefined =>
    [`${PATHS.modules}/${id}.md`, ...added, ...tree.keys()].find((path) => tree.has(path) && idOf(path) === id);
  return (path) => {
    if (tree.has(path)) return path;
    const id = moduleIdIn(merge, "base", path);
    const next =
      id && successorOf(id, renamings, (one) => !renamings.has(one) || tree.has(`${PATHS.modules}/${one}.md`));
    if (id && renamings.has(id)) return next && docOf(next);
    // Moved by hand: it has the same id, or git saw the rename.
    return added.find((file) => (id && idOf(file) === id) || unmerged.get(file)?.base === trees.base.get(path));
  };
}

function settleRemoval(merge: Merge, old: string, side: Branch, path: string): void {
  const [before = "", after = ""] = [merge.textIn("base", old), merge.textIn(side, path)];
  const added = unlessRefused(() => additionsTo(before, after, path)) ?? ["what cmap cannot read"];
  if (added.length === 0) return merge.write(path, undefined);
  const message = `One branch removed this doc, and the other added to it: ${someOf(added, 3)}.`;
  const fix = `To keep the doc: git add ${shellQuote(path)}. Or move what still holds to another, and git rm it.`;
  if (!merge.draft.exists(path)) return;
  if (merge.sides.unmerged.has(path)) merge.ask({ path, message, fix });
  else merge.notes.push(`${path}: ${message} It stays.`);
}

/** Makes one branch's changes to a doc where the other has put it. */
function carry(merge: Merge, old: string, from: { side: Branch; path: string }, to: string): void {
  const [base = "", theirs = "", ours = ""] = [
    merge.textIn("base", old),
    merge.textIn(from.side, from.path),
    merge.read(to),
  ];
  if (![from.path, to].every((path) => merge.draft.exists(path))) return;
  if (hasConflictMarkers(ours))
    return merge.ask({
      path: from.path,
      message: `Its changes belong in ${to}.`,
      fix: "Settle that file, and run: cmap resolve",
    });
  const asked = merge.conflicts.length;
  writeMerged(merge, to, { base, ours, theirs });
  const isCarried = merge.conflicts.length === asked || merge.read(to) !== ours;
  if (isCarried) merge.write(from.path, undefined);
  else
    merge.ask({
      path: from.path,
      message: `Its changes belong in ${to}.`,
      fix: "Move them there, and git rm this file.",
    });
}

/** `paths` are unmerged, and only one branch has each. Gives the ids that gave way, where both renamed a module. */
export function mergeMovedDocs(merge: Merge, paths: string[]): Renamings {
  const { trees, unmerged } = merge.sides;
  const chosen: Renamings = new Map();
  for (const path of paths) {
    // Where both renamed a file, git mixes the two versions under each name.
    const side = BRANCHES.find((one) => trees[one].has(path));
    const isMixed = !unmerged.get(path)?.base && merge.draft.exists(path);
    if (side && isMixed) merge.write(path, merge.textIn(side, path));
  }
  const [ourPlace, theirPlace] = [placeFinder(merge, "ours"), placeFinder(merge, "theirs")];
  for (const old of [...trees.base.keys()].filter((path) => trustOf(path) === "canonical")) {
    const [ours, theirs] = [ourPlace(old), theirPlace(old)];
    // git sees no rename in a doc that has changed much, and so no conflict where both branches took it away.
    const isConflict = [old, ours, theirs].some((path) => path && paths.includes(path));
    if (ours === theirs || !(isConflict || (ours !== old && theirs !== old))) continue;
    // A doc that was there before has taken this one in, and holds more than it.
    const isOther = (path?: string): boolean => !!path && path !== old && trees.base.has(path);
    if (ours && theirs) {
      const isTheirs = ours === old || (isOther(theirs) && !isOther(ours));
      const from = isTheirs ? ({ side: "ours", path: ours } as const) : ({ side: "theirs", path: theirs } as const);
      if (isOther(from.path)) continue;
      carry(merge, old, from, isTheirs ? theirs : ours);
      const id = moduleIdIn(merge, from.side, from.path);
      if (id) chosen.set(id, moduleIdIn(merge, isTheirs ? "theirs" : "ours", isTheirs ? theirs : ours));
    } else if (!isOther(ours ?? theirs)) {
      const [side, path] = ours ? (["ours", ours] as const) : (["theirs", theirs ?? old] as const);
      settleRemoval(merge, old, side, path);
      const id = moduleIdIn(merge, side, path);
      if (id) chosen.set(id, undefined);
    }
  }
  return chosen;
}
