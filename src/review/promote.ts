import { requireContext, strictPolicy } from "../context/read.js";
import type { Draft } from "../context/writer/draft.js";
import type { Receipt } from "../context/writer/transact.js";
import type { Candidate, Kind } from "../inbox/change.js";
import { fileFinder, readCandidate, readInbox } from "../inbox/read.js";
import { CmapError } from "../platform/errors.js";
import { gitUser } from "../platform/git.js";
import type { Project } from "../platform/project.js";
import { draftAcceptance, requireWhole, type Acceptance } from "./accept.js";
import { missingEvidence } from "./cited-files.js";
import { transactAsPerson } from "./reviewed-change.js";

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
