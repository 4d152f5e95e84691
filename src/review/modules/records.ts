// What is kept under a module's id beside the docs: its review record, its evidence and its candidates.
import { PATHS } from "../../context/layout.js";
import type { Draft } from "../../context/writer/draft.js";
import { factFilesIn } from "../../drift/record-files.js";
import { copyWatches } from "../../drift/write-records.js";
import { evidenceLogOf } from "../../handoff/evidence-log.js";
import type { Change } from "../../inbox/change.js";
import { toCandidate } from "../../inbox/format.js";
import { readInbox } from "../../inbox/read.js";
import { dropOrphans } from "../../inbox/settle.js";
import { writeCandidate } from "../../inbox/write.js";
import type { Successor } from "./references.js";

function repointChange(change: Change, rename: (id: string) => string): Change {
  if (change.kind === "decision") return { ...change, modules: change.modules?.map(rename) };
  if (change.kind === "module" || !("module" in change) || change.module === undefined) return change;
  const moved = { ...change, module: rename(change.module) };
  if (moved.kind === "remove-relation") return { ...moved, target: rename(moved.target) };
  if (moved.kind !== "relation") return moved;
  return { ...moved, relations: moved.relations.map((relation) => ({ ...relation, target: rename(relation.target) })) };
}

/** Rejected ones too, or what a person turned down would come back under the new name. */
function repointCandidates(draft: Draft, old: string, to: string): void {
  for (const candidate of [...readInbox(draft).candidates, ...readInbox(draft, "rejected").candidates]) {
    const { path } = candidate;
    const change = repointChange(candidate.change, (id) => (id.toLowerCase() === old.toLowerCase() ? to : id));
    if (JSON.stringify(change) === JSON.stringify(candidate.change)) continue;
    // One of 0.2's Markdown candidates gains a JSON file, and stays as its twin.
    const file = path.replace(/\.md$/, ".json");
    writeCandidate(draft, toCandidate({ ...candidate, change }, file));
  }
}

export function repointRecords(draft: Draft, old: string, to?: Successor): void {
  const reviewOf = (id: string): string => `${PATHS.reviews}/${id}.json`;
  const withId = (text: string, id: string): string =>
    text.replace(/("module(?:Id)?": ?)("[^"]*")/g, (whole, key: string, value: string) =>
      value === JSON.stringify(old) ? key + JSON.stringify(id) : whole,
    );
  const [review, evidence] = [draft.read(reviewOf(old), Infinity), draft.read(evidenceLogOf(old), Infinity)];
  // Nobody has reviewed a merged module as a whole, so it keeps its own record, and gains only the watched names.
  if (to?.existed) copyWatches(draft, reviewOf(old), reviewOf(to.id));
  draft.remove(reviewOf(old));
  draft.remove(evidenceLogOf(old));
  for (const file of factFilesIn(draft.list(PATHS.reviews), reviewOf(old))) {
    if (to) draft.move(file, `${PATHS.reviews}/${to.id}${file.slice(file.lastIndexOf("@"))}`);
    else draft.remove(file);
  }
  if (!to) return void dropOrphans(draft, [old]);
  if (review !== undefined && !to.existed) draft.write(reviewOf(to.id), withId(review, to.id));
  if (evidence?.trim()) draft.append(evidenceLogOf(to.id), withId(evidence, to.id).trimEnd());
  repointCandidates(draft, old, to.id);
}
