import { readContext } from "../context/read.js";
import { withCanonicalRight, type CanonicalDraft } from "../context/writer/canonical.js";
import { Draft } from "../context/writer/draft.js";
import type { Candidate } from "../inbox/change.js";
import { candidateThrough, homeOfAll } from "../inbox/nested.js";
import { overlapFinder, type Overlap } from "../inbox/overlaps.js";
import { dated, fileFinder, readCandidate, readInbox, restsOn } from "../inbox/read.js";
import { ownId } from "../memories/delegate.js";
import { projectAt } from "../memories/names.js";
import type { Diagnostic } from "../platform/errors.js";
import { unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { applyCandidates } from "./apply.js";
import { reviewDiff } from "./undo/record.js";

/** A candidate with all that a reviewer needs. */
export interface CandidateView extends Candidate {
  /** What accepting it would change in the docs, after the modules it rests on. Empty if they say it already. */
  diff: string;
  /** Why it cannot be accepted as things stand. */
  refusal?: Diagnostic;
  /** The ids of the proposed modules that it rests on. */
  restsOn: string[];
  /** What the docs say that it repeats or contradicts. */
  overlaps: Overlap[];
}

/** `pending` is the whole inbox. Each diff is planned by the code that accepts, on a draft that is thrown away. */
export function viewCandidates(root: string, wanted: Candidate[], pending: Candidate[]): Promise<CandidateView[]> {
  return withCanonicalRight(new Draft(root), (draft) => viewOn(draft, wanted, pending));
}

async function viewOn(draft: CanonicalDraft, wanted: Candidate[], pending: Candidate[]): Promise<CandidateView[]> {
  const overlapsOf = overlapFinder(await readContext(draft.root));
  const modules = pending.filter(({ kind }) => kind === "module");
  const views = new Map<Candidate, CandidateView>();
  const look = async (candidates: Candidate[]): Promise<void> => {
    const store = await draft.store();
    for (const candidate of candidates) {
      const saved = draft.savepoint();
      const [refusal] = await applyCandidates(draft, [candidate], { pending, store });
      views.set(candidate, {
        ...candidate,
        diff: reviewDiff(saved.edits()),
        refusal: refusal?.error.toJSON(),
        restsOn: restsOn(candidate, modules).map(({ id }) => id),
        overlaps: overlapsOf(candidate.change),
      });
      saved.restore();
    }
  };
  await look(wanted.filter(({ kind }) => kind === "module"));
  await applyCandidates(draft, unique(wanted.flatMap((one) => restsOn(one, modules))), { pending });
  await look(wanted.filter(({ kind }) => kind !== "module"));
  return wanted.flatMap((candidate) => views.get(candidate) ?? []);
}

/** The named candidates, or every one that waits, each with its diff. Changes nothing. */
export async function showCandidates(project: Project, ids?: string[]): Promise<CandidateView[]> {
  const home = ids && (await homeOfAll(project, ids));
  if (home) {
    const views = await showCandidates(
      projectAt(home),
      ids.map((id) => ownId(home, id)),
    );
    return views.map((view) => candidateThrough(home, view));
  }
  const draft = new Draft(project.root);
  const pending = readInbox(draft).candidates;
  const files = ids?.map(fileFinder(draft, ["pending"]));
  const views = await viewCandidates(
    project.root,
    files?.map((file) => readCandidate(draft, file)) ?? pending,
    pending,
  );
  return views.map((view) => dated(project.root, view));
}
