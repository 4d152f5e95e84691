import { findModule, unknownModule } from "../../context/lookup.js";
import type { Draft } from "../../context/writer/draft.js";
import { modulesNeededBy, type Proposal } from "../../inbox/change.js";
import { fileEach, filingOf, type Filing } from "../../inbox/file.js";

/** What became of one operation of a patch. */
export interface OperationReport {
  op: string;
  summary: string;
  /** Routine and allowed by the policy; for a person to review; or refused. */
  action: "apply" | "inbox" | "reject";
  reason?: string;
  /** The candidate that it was filed as, or that it repeats. */
  candidate?: string;
}

const REPEATS = {
  known: "the docs say this already",
  pending: "it is already in the inbox",
  rejected: "a person has rejected it before",
};

type Case = Pick<Proposal, "author" | "summary" | "evidence" | "confidence" | "risk">;

/** Who argues for an operation, and how. */
export function caseFor({ summary, evidence, confidence, risk }: Case, { agent }: { agent?: string }): Case {
  return { author: agent, summary, evidence, confidence, risk };
}

/** Files each operation's proposal, and notes in its report what came of that. */
export async function fileReported(draft: Draft, proposals: Map<OperationReport, Proposal>): Promise<Filing> {
  const { context } = await draft.store();
  const outcomes = await fileEach(draft, [...proposals.values()]);
  for (const [report, proposal] of proposals) {
    const outcome = outcomes.get(proposal);
    report.candidate = outcome?.id;
    if (!outcome || !("reason" in outcome)) continue;
    const unknown = modulesNeededBy(proposal.change).find((id) => !findModule(context, id)) ?? "";
    report.reason =
      outcome.reason === "unknown-module" ? unknownModule(context, unknown).message : REPEATS[outcome.reason];
    if (outcome.reason === "unknown-module") report.action = "reject";
  }
  return filingOf([...outcomes.values()]);
}
