import type { Foreign } from "../context/model.js";
import { readStore, requireContext } from "../context/read.js";
import type { Diagnostic } from "../platform/errors.js";
import { listFolder } from "../platform/files.js";
import { groupBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { RISKS, type Candidate, type Kind, type Risk } from "./change.js";
import { LEADS } from "./files.js";
import { KIND_NAMES } from "./kinds/index.js";
import { listAllCandidates } from "./nested.js";

export interface InboxStatus {
  pending: number;
  highRisk: number;
  rejected: number;
  /** They wait on this machine alone, and are not among the pending. */
  leads: number;
  /** A sentence for each limit in policy.yml that the backlog is over. */
  overLimit: string[];
  /** By risk and kind, the riskiest first, each with the command that deals with it. */
  groups: { risk: Risk; kind: Kind; ids: string[]; next: string }[];
  problems: Diagnostic[];
}

function nextStep({ id, kind, risk, origin }: Candidate & Foreign): string {
  if (origin) return `cmap inbox show ${id}, then: cmap inbox accept ${id}`;
  if (kind === "note") return `cmap inbox show ${id}, then: cmap inbox archive ${id}`;
  if (risk !== "routine") return `cmap inbox review --type ${kind}`;
  return `cmap inbox list --type ${kind}, then: cmap inbox accept --all --type ${kind}`;
}

/** Counts and groups the backlog. Changes nothing. */
export async function inboxStatus(project: Project): Promise<InboxStatus> {
  requireContext(project.root);
  const { thresholds } = (await readStore(project.root)).policy;
  const { candidates, problems } = await listAllCandidates(project);
  const [pending, highRisk] = [candidates.length, candidates.filter(({ risk }) => risk === "high").length];
  const over = (count: number, limit: "max_inbox_pending" | "max_high_risk"): string[] =>
    count > thresholds[limit] ? [`Over the policy's ${limit} of ${thresholds[limit]}.`] : [];
  const ordered = candidates.toSorted(
    (a, b) => RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk) || KIND_NAMES.indexOf(a.kind) - KIND_NAMES.indexOf(b.kind),
  );
  return {
    pending,
    highRisk,
    rejected: (await listAllCandidates(project, { state: "rejected" })).candidates.length,
    leads: listFolder(`${project.root}/${LEADS}`).filter((name) => name.endsWith(".json")).length,
    overLimit: [...over(pending, "max_inbox_pending"), ...over(highRisk, "max_high_risk")],
    groups: [...groupBy(ordered, ({ risk, kind }) => `${risk} ${kind}`).values()].map((group) => {
      const [first] = group;
      return { risk: first.risk, kind: first.kind, ids: group.map(({ id }) => id), next: nextStep(first) };
    }),
    problems,
  };
}
