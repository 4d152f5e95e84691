import { requireContext } from "../../context/read.js";
import { Draft } from "../../context/writer/draft.js";
import { checkModuleFilter, listCandidates, type InboxFilter } from "../../inbox/read.js";
import { inboxStatus } from "../../inbox/status.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import type { Input, Outcome } from "../command.js";
import { listed } from "../outcome.js";
import { candidateLines, warnings } from "./render.js";

export async function listCommand(
  project: Project,
  input: Input<InboxFilter & { rejected?: boolean; archived?: boolean }>,
): Promise<Outcome> {
  requireContext(project.root);
  const shelf = input.rejected ? "rejected" : input.archived ? "archived" : "pending";
  await checkModuleFilter(new Draft(project.root), input);
  const inbox = listCandidates(project, { ...input, shelf });
  const count = inbox.candidates.length;
  const hint = shelf === "pending" && count > 0 ? [`${count} to review. Go through them with: cmap inbox review`] : [];
  const text = candidateLines(inbox.candidates).join("\n") || `No ${shelf} candidates.`;
  return { data: inbox, text, notes: [...warnings(inbox.problems), ...hint] };
}

export async function statusCommand(project: Project): Promise<Outcome> {
  const status = await inboxStatus(project);
  const { pending, highRisk, rejected, overLimit, problems } = status;
  const lines = [`Pending: ${pending}`, `High risk: ${highRisk}`, `Rejected: ${rejected}`, ...overLimit];
  return { data: status, text: lines.join("\n"), notes: warnings(problems) };
}

export async function triageCommand(project: Project): Promise<Outcome> {
  const status = await inboxStatus(project);
  const lines = status.groups.flatMap(({ risk, kind, ids, next }) =>
    listed(`${plural(ids.length, `${kind} candidate`)}, risk ${risk}`, [next]),
  );
  return { data: status, text: lines.join("\n") || "No pending candidates.", notes: warnings(status.problems) };
}
