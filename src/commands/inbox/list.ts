import { requireContext } from "../../context/read.js";
import type { Candidate } from "../../inbox/change.js";
import { listAllCandidates } from "../../inbox/nested.js";
import { inboxStatus } from "../../inbox/status.js";
import { plural } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { listed, readOutcome } from "../outcome.js";
import { candidateLines } from "./render.js";

const isRoutingWords = ({ kind, source }: Candidate): boolean => kind === "keyword" && source === "propose";

export const listCommand: Handler<"inbox list"> = async (project, input) => {
  requireContext(project.root);
  const state = input.rejected ? "rejected" : input.archived ? "archived" : "pending";
  const inbox = await listAllCandidates(project, { ...input, state, leads: true });
  const count = inbox.candidates.length;
  const hints = state === "pending" && count > 0 ? [`${count} to review. Go through them with: cmap inbox review`] : [];
  const isFiltered = !!(input.type ?? input.module);
  const words = state === "pending" && !isFiltered ? inbox.candidates.filter(isRoutingWords) : [];
  const folded = words.length > 1 ? words : [];
  const lines = candidateLines(inbox.candidates.filter((one) => !folded.includes(one)));
  if (folded.length > 0)
    lines.push(`Routing words for ${plural(folded.length, "module")}: cmap inbox list --type keyword`);
  const text = lines.join("\n") || `No ${state} candidates.`;
  return readOutcome(inbox, text, hints);
};

export const statusCommand: Handler<"inbox status"> = async (project) => {
  const status = await inboxStatus(project);
  const { pending, highRisk, rejected, leads, overLimit } = status;
  const lines = [
    `Pending: ${pending}`,
    `High risk: ${highRisk}`,
    `Rejected: ${rejected}`,
    ...(leads > 0 ? [`Leads: ${leads}`] : []),
    ...overLimit,
  ];
  return readOutcome(status, lines.join("\n"));
};

export const triageCommand: Handler<"inbox triage"> = async (project) => {
  const status = await inboxStatus(project);
  const lines = status.groups.flatMap(({ risk, kind, ids, next }) =>
    listed(`${plural(ids.length, `${kind} candidate`)}, risk ${risk}`, [next]),
  );
  return readOutcome(status, lines.join("\n") || "No pending candidates.");
};
