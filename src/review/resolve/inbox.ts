// A verdict moves a candidate's file, and git pairs moved files by a likeness that all candidates share.
// So each candidate is settled by its id, from the commits, whatever git made of it.
import { PATHS, trustOf } from "../../context/layout.js";
import { idOfFile, isArchived, isRejected } from "../../inbox/files.js";
import { describeChange } from "../../inbox/kinds/index.js";
import { parseCandidate } from "../../inbox/format.js";
import { unlessRefused } from "../../platform/errors.js";
import { readBlobs } from "../../platform/git.js";
import { memoize } from "../../platform/memo.js";
import { groupBy, unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { clip, shellQuote } from "../../platform/text.js";
import { writeMerged } from "./contents.js";
import type { Merge } from "./merge.js";
import { BRANCHES, each, pick, type Branch } from "./three-way.js";

export const isCandidateFile = (path: string): boolean => trustOf(path) === "candidate" && /\.(json|md)$/.test(path);

/** The text of the audit records in which a branch accepted candidates. */
function acceptancesOf({ draft, sides: { trees } }: Merge, side: Branch): string {
  const isNew = (path: string): boolean =>
    isWithin(path, PATHS.audit) && /\/(accept|inbox-promote)-/.test(path) && !trees.base.has(path);
  const blobs = [...trees[side]].flatMap(([path, blob]) => (isNew(path) ? blob : []));
  return readBlobs(draft.root, blobs).join("\n");
}

function takeFromCommits(merge: Merge, path: string): void {
  const texts = each({ base: "base", ours: "ours", theirs: "theirs" } as const, (side) => merge.textIn(side, path));
  const { base = "", ours, theirs } = texts;
  if (ours !== undefined && theirs !== undefined) return writeMerged(merge, path, { base, ours, theirs });
  // A verdict on one branch outweighs an edit on the other.
  merge.write(
    path,
    pick(texts, () => (isArchived(path) ? (ours ?? theirs) : undefined)),
  );
}

function askVerdict(merge: Merge, path: string): void {
  const candidate = unlessRefused(() => parseCandidate(merge.read(path) ?? "", path));
  const what = candidate ? `"${clip(describeChange(candidate.change), 120)}"` : idOfFile(path);
  const why = candidate?.verdict ? ` ("${clip(candidate.verdict.reason, 120)}")` : "";
  const message = `One branch accepted ${what}, and the other rejected it${why}. The docs now hold it.`;
  const withdraw = "withdraw it with `cmap forget`, or in the doc";
  if (!merge.sides.unmerged.has(path)) return void merge.notes.push(`${message} If the rejection stands, ${withdraw}.`);
  const fix = `To keep it: git rm -f ${shellQuote(path)}. If the rejection stands: git add that file, and ${withdraw}.`;
  merge.ask({ path, message, fix });
}

export function mergeInbox(merge: Merge): void {
  const { draft, sides } = merge;
  const { base, ours, theirs } = sides.trees;
  const paths = unique([...base.keys(), ...ours.keys(), ...theirs.keys(), ...sides.unmerged.keys()]).filter(
    isCandidateFile,
  );
  const acceptances = memoize((side: Branch) => acceptancesOf(merge, side));
  for (const [id, files] of groupBy(paths, idOfFile)) {
    const isNewIn = (side: Branch, path: string): boolean => sides.trees[side].has(path) && !base.has(path);
    // A file that is gone from the disk is the person's answer.
    for (const path of files.filter((file) => sides.unmerged.has(file)))
      if (!isRejected(path) || draft.exists(path)) takeFromCommits(merge, path);
    for (const [side, other] of [BRANCHES, BRANCHES.toReversed() as [Branch, Branch]]) {
      const waitsThere = files.some((path) => !isArchived(path) && sides.trees[other].has(path));
      const rejection = files.find(
        (path) => isRejected(path) && isNewIn(side, path) && !sides.trees[other].has(path) && draft.exists(path),
      );
      if (rejection && !waitsThere && acceptances(other).includes(`- ${id}, `)) askVerdict(merge, rejection);
      // Both filed it, and one has judged it since.
      const copies = files.filter((path) => !isArchived(path) && isNewIn(other, path) && !sides.trees[side].has(path));
      const isJudged = (): boolean => !!rejection || acceptances(side).includes(`- ${id}, `);
      if (copies.length > 0 && isJudged()) for (const path of copies) draft.remove(path);
    }
  }
}
