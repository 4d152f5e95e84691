import { CONTEXT, PATHS, trustOf } from "../../context/layout.js";
import { requireContext } from "../../context/read.js";
import { parseDocument } from "../../context/syntax/document.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { attempt, CmapError, type Diagnostic } from "../../platform/errors.js";
import { gitPaths } from "../../platform/git.js";
import { unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { hasConflictMarkers } from "../../platform/text.js";
import { writeGraph } from "../../verify/graph-files.js";
import { checkStructure } from "../../verify/verify.js";
import { transactAsPerson } from "../reviewed-change.js";
import { mergeMarkers, mergeStages } from "./contents.js";
import { keepForgotten } from "./forgotten.js";
import { isCandidateFile, mergeInbox } from "./inbox.js";
import { Merge } from "./merge.js";
import { mergeMovedDocs } from "./moved-docs.js";
import { followRenamings } from "./renamings.js";
import { readSides, stage } from "./sides.js";

export interface Resolution extends Receipt {
  /** The files that had a conflict, and no longer have one. */
  resolved: string[];
  /** What is left for a person. These files stay unmerged. */
  conflicts: Diagnostic[];
  /** What was chosen on the way. */
  notes: string[];
  /** What `verify` finds wrong with the merged memory, once no conflict is left. */
  errors: Diagnostic[];
}

/** The files that git takes for settled, and that still hold markers outside any code fence. */
function markedFiles(merge: Merge): string[] {
  const found = gitPaths(merge.draft.root, ["grep", "-lz", "--untracked", "-E", "^<{7,}( |.?$)", "--", CONTEXT]) ?? [];
  return unique(found).filter((path) => {
    const text = merge.sides.unmerged.has(path) || trustOf(path) === "generated" ? "" : (merge.read(path) ?? "");
    if (!hasConflictMarkers(text) || !path.endsWith(".md")) return hasConflictMarkers(text);
    return attempt(() => parseDocument(text, path)) instanceof CmapError;
  });
}

async function draftResolution(merge: Merge): Promise<Pick<Resolution, "resolved" | "errors">> {
  const { draft, sides } = merge;
  const marked = markedFiles(merge);
  const isGraph = (path: string): boolean => isWithin(path, PATHS.graph);
  const oneSided: string[] = [];
  for (const [path, stages] of sides.unmerged) {
    if (isGraph(path)) merge.write(path, merge.textIn("ours", path) ?? merge.textIn("theirs", path));
    else if (isCandidateFile(path)) continue;
    else if (stages.ours && stages.theirs) mergeStages(merge, path, stages);
    else oneSided.push(path);
  }
  for (const path of marked) if (!isGraph(path)) mergeMarkers(merge, path);
  mergeInbox(merge);
  const renamings = mergeMovedDocs(merge, oneSided);
  keepForgotten(merge);
  await followRenamings(merge, renamings);
  if (draft.list(PATHS.graph).length > 0) writeGraph(draft, (await draft.store()).context);

  const isOpen = (path: string): boolean =>
    merge.conflicts.some((conflict) => conflict.path === path) ||
    (isGraph(path) && hasConflictMarkers(merge.read(path) ?? ""));
  const findings = merge.conflicts.length > 0 ? [] : await checkStructure(draft);
  return {
    resolved: [...sides.unmerged.keys(), ...marked].filter((path) => !isOpen(path)).sort(),
    errors: findings.filter(({ level }) => level === "error"),
  };
}

/**
 * Merges the conflicted files under `.context/` by their meaning, rebuilds the graph, and stages what is settled.
 * It only joins what two branches have committed, so an agent may run it.
 */
export async function resolveConflicts({ root }: Project, { dryRun }: WriteOptions = {}): Promise<Resolution> {
  requireContext(root);
  const sides = readSides(root);
  const result = await transactAsPerson(root, { dryRun }, async (draft) => {
    const merge = new Merge(draft, sides);
    return { ...(await draftResolution(merge)), conflicts: merge.conflicts, notes: merge.notes };
  });
  const open = new Set(result.conflicts.map(({ path }) => path));
  const settled = unique([...result.resolved, ...result.changed]).filter(
    (path) => !open.has(path) && trustOf(path) !== "generated",
  );
  if (sides.isUnderWay && !dryRun) stage(root, settled);
  return result;
}
