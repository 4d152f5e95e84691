import { requireContext } from "../../context/read.js";
import { Draft } from "../../context/writer/draft.js";
import { checkModuleFilter, listCandidates } from "../../inbox/read.js";
import { inboxStatus } from "../../inbox/status.js";
import { plural } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { listed, readOutcome } from "../outcome.js";
import { candidateLines } from "./render.js";

export const listCommand: Handler<"inbox list"> = async (project, input) => {
  requireContext(project.root);
  const state = input.rejected ? "rejected" : input.archived ? "archived" : "pending";
  await checkModuleFilter(new Draft(project.root), input);
  const inbox = listCandidates(project, { ...input, state });
  const count = inbox.candidates.length;
  const hints = state === "pending" && count > 0 ? [`${count} to review. Go through them with: cmap inbox review`] : [];
  const text = candidateLines(inbox.candidates).join("\n") || `No ${state} candidates.`;
  return readOutcome(inbox, text, hints);
};

export const statusCommand: Handler<"inbox status"> = async (project) => {
  const status = await inboxStatus(project);
  const { pending, highRisk, rejected, overLimit } = status;
  const lines = [`Pending: ${pending}`, `High risk: ${highRisk}`, `Rejected: ${rejected}`, ...overLimit];
  return readOutcome(status, lines.join("\n"));
};

export const triageCommand: Handler<"inbox triage"> = async (project) => {
  const status = await inboxStatus(project);
  const lines = status.groups.flatMap(({ risk, kind, ids, next }) =>
    listed(`${plural(ids.length, `${kind} candidate`)}, risk ${risk}`, [next]),
  );
  return readOutcome(status, lines.join("\n") || "No pending candidates.");
};
