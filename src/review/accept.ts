import { requireContext, strictPolicy } from "../context/read.js";
import type { CanonicalDraft } from "../context/writer/canonical.js";
import type { Draft } from "../context/writer/draft.js";
import type { Receipt, WriteOptions } from "../context/writer/transact.js";
import { draftWatches } from "../drift/accepted.js";
import type { DocName } from "../drift/model.js";
import type { Candidate, Kind } from "../inbox/change.js";
import { idOfFile, isLead } from "../inbox/files.js";
import { describeChange } from "../inbox/kinds/index.js";
import { homeOfAll } from "../inbox/nested.js";
import {
  checkModuleFilter,
  fileFinder,
  filterCandidates,
  readCandidate,
  readInbox,
  type InboxFilter,
} from "../inbox/read.js";
import { archiveFile } from "../inbox/write.js";
import { ownId, writeIn, type Delegated } from "../memories/delegate.js";
import { projectAt } from "../memories/names.js";
import { badUsage, CmapError, describe, type Diagnostic } from "../platform/errors.js";
import { gitUser } from "../platform/git.js";
import { unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { applyCandidates, type PlanOptions } from "./apply.js";
import { newErrors, refreshGraph, refuseErrors } from "./checks.js";
import { missingEvidence } from "./cited-files.js";
import { ownScriptJudge } from "./own-script.js";
import { transactAsPerson } from "./reviewed-change.js";
import { recordChange, reviewDiff } from "./undo/record.js";

export interface AcceptOptions extends WriteOptions, InboxFilter {
  /** These are accepted together or not at all. */
  ids?: string[];
  /**
   * Every candidate that passes the filters and still fits, but no verify command that is not the project's own.
   * Without `type`, nor one that needs reading.
   */
  all?: boolean;
  /** Who reviewed them, for the audit record. */
  reviewer: string;
}

export interface Acceptance extends Delegated {
  accepted: string[];
  skipped: { id: string; reason: string; fix?: string }[];
  /** Undoes it, with `update rollback`. Null if nothing was accepted. */
  auditId: string | null;
  /** What the accepted facts name, and whether drift watches it. */
  names?: DocName[];
  /** The change to the docs alone, without the graph and the records. */
  docsDiff?: string;
}

export interface Review extends PlanOptions {
  reviewer: string;
  /** Starts the audit record's id. */
  action?: string;
  dryRun?: boolean;
  /** The files of the candidates that are accepted in other words than they were filed in. */
  edited?: Set<string>;
}

/** The rest of what cmap counted can be counted again. */
const MOST_DRAFTED_EVIDENCE = 2;

export const NEEDS_READING = { reason: "It was drafted from prose, and needs reading.", fix: "Run: cmap inbox review" };

function toSkip(id: string, { code, message, path, line, fix }: Diagnostic): Acceptance["skipped"][number] {
  // This message is about a line, and means nothing without its place.
  return { id, reason: code === "bad-encoding" ? describe({ code, message, path, line }) : message, fix };
}

/** Edits the docs, rebuilds the graph, verifies, archives and audits. Throws if `verify` would find a new error. */
export async function draftAcceptance(
  draft: CanonicalDraft,
  candidates: Candidate[],
  review: Review,
): Promise<Acceptance> {
  const { context: before } = await draft.store();
  const refusals = await applyCandidates(draft, candidates, review);
  const refused = new Set(refusals.map(({ candidate }) => candidate));
  const accepted = candidates.filter((candidate) => !refused.has(candidate));
  const skipped = refusals.map(({ candidate, error }) => toSkip(candidate.id, error));
  if (accepted.length === 0) return { accepted: [], skipped, auditId: null };
  const docsDiff = review.dryRun ? reviewDiff(draft.edits()) : undefined;

  // The docs are final here, and whatever else is drafted before `recordChange` is undone with them.
  await refreshGraph(draft);
  refuseErrors(await newErrors(draft));
  const names = await draftWatches(
    draft,
    before,
    accepted.map(({ change }) => change),
    draft.mask(review.reviewer),
  );

  const moves = accepted.flatMap(({ path, source, needsReading }) => {
    // A wording that the reviewer changed must not be proposed again.
    const rejected = review.edited?.has(path);
    const isRedraftable = source === "propose" && !needsReading && !rejected;
    return archiveFile(draft, path, { rejected, local: isRedraftable || isLead(path) });
  });
  const items = accepted.map(({ id, kind, module, change, author, source, evidence, path }) => ({
    text: `${id}, ${kind}${module ? ` of ${module}` : ""}, from ${author ?? source}: ${describeChange(change)}`,
    evidence: isLead(path) ? [] : source === "propose" ? evidence.slice(0, MOST_DRAFTED_EVIDENCE) : evidence,
  }));
  const auditId = recordChange(draft, { action: review.action ?? "accept", by: review.reviewer, items, moves });
  return { accepted: accepted.map(({ id }) => id), skipped, auditId, names, docsDiff };
}

/** Throws unless every candidate was accepted. */
function requireWhole({ skipped: [first] }: Acceptance, exitCode: 1 | 2 = 1): void {
  if (!first) return;
  const message = `Nothing was accepted, because of ${first.id}: ${first.reason}`;
  throw new CmapError({ code: "cannot-accept", message, fix: first.fix, exitCode });
}

/**
 * Makes candidates facts, in one transaction that `rollback` can undo. This is a person's act: do not expose it to
 * an agent. Throws, and changes nothing, if `verify` would find an error that it does not find now.
 */
export async function acceptCandidates(project: Project, options: AcceptOptions): Promise<Acceptance & Receipt> {
  const { ids = [], all = false, reviewer, dryRun } = options;
  if (all === ids.length > 0) {
    throw badUsage("Name the candidates to accept, or pass --all, but not both.", "See them with: cmap inbox list");
  }
  const home = await homeOfAll(project, ids, options.module);
  if (home) {
    const own = (id: string): string => ownId(home, id);
    return writeIn(home, (there) =>
      acceptCandidates(there, { ...options, ids: ids.map(own), module: options.module?.map(own) }),
    );
  }
  requireContext(project.root);
  const { docsDiff, ...result } = await transactAsPerson(project.root, { dryRun }, async (draft) => {
    await checkModuleFilter(draft, options);
    const { candidates: pending, problems } = readInbox(draft);
    if (all) {
      const review = { pending, reviewer, dryRun, mayAddCommand: ownScriptJudge(project.root) };
      const chosen = filterCandidates(pending, options);
      const unread = options.type?.length ? [] : chosen.filter(({ needsReading }) => needsReading);
      const acceptance = await draftAcceptance(
        draft,
        chosen.filter((one) => !unread.includes(one)),
        review,
      );
      const unreadable = problems.map((problem) => toSkip(idOfFile(problem.path ?? ""), problem));
      return {
        ...acceptance,
        skipped: [...acceptance.skipped, ...unreadable, ...unread.map(({ id }) => ({ id, ...NEEDS_READING }))],
      };
    }
    const named = unique(ids.map(fileFinder(draft))).map((file) => readCandidate(draft, file));
    const acceptance = await draftAcceptance(draft, filterCandidates(named, options), { pending, reviewer, dryRun });
    requireWhole(acceptance);
    return acceptance;
  });
  return { ...result, diff: docsDiff ?? result.diff };
}

const PROMOTABLE: readonly Kind[] = ["alias", "path", "evidence"];

function objectionTo(draft: Draft, candidate: Candidate, threshold: number): string | undefined {
  const { kind, type, risk, confidence, evidence } = candidate;
  if (!PROMOTABLE.includes(kind)) return `only aliases, paths and evidence are, and this is ${type}`;
  if (risk === "high") return "it is marked high risk";
  if (confidence < threshold) return `its confidence, ${confidence}, is under the policy's ${threshold}`;
  const [missing] = missingEvidence(draft, evidence);
  return missing && `its evidence ${missing} does not exist`;
}

/** Accepts one low-risk candidate, on the terms of cmap 0.2. This is a person's act. */
export async function promoteCandidate(
  { root }: Project,
  id: string,
  { reviewer = gitUser(root) ?? "unknown" }: { reviewer?: string } = {},
): Promise<Acceptance & Receipt> {
  const home = await homeOfAll(projectAt({ root }), [id]);
  if (home) return writeIn(home, (there) => promoteCandidate(there, ownId(home, id), { reviewer }));
  requireContext(root);
  return transactAsPerson(root, {}, async (draft) => {
    const candidate = readCandidate(draft, fileFinder(draft)(id));
    const objection = objectionTo(draft, candidate, strictPolicy(await draft.store()).thresholds.evidence_confidence);
    if (objection) {
      const fix = `Review it, then: cmap inbox accept ${candidate.id}`;
      throw new CmapError({ code: "not-promotable", message: `${candidate.id} is not promoted: ${objection}.`, fix });
    }
    const review = { pending: readInbox(draft).candidates, reviewer, action: "inbox-promote" };
    const acceptance = await draftAcceptance(draft, [candidate], review);
    requireWhole(acceptance, 2);
    return acceptance;
  });
}
