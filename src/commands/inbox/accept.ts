import type { Receipt } from "../../context/writer/transact.js";
import { waitingElsewhere } from "../../inbox/nested.js";
import { archiveCandidates, rejectCandidates, reopenCandidates } from "../../inbox/settle.js";
import { badUsage, CmapError, describe } from "../../platform/errors.js";
import { gitUser } from "../../platform/git.js";
import { isTerminal } from "../../platform/stdio.js";
import { plural } from "../../platform/text.js";
import { acceptCandidates, promoteCandidate, type Acceptance, NEEDS_READING } from "../../review/accept.js";
import { showCandidates } from "../../review/show.js";
import type { Outcome } from "../command.js";
import { nameLines } from "../freshness/name-lines.js";
import type { Handler } from "../handler.js";
import { listed, undoHint, writeOutcome } from "../outcome.js";
import { viewText, viewTitle } from "./render.js";

/** Who accepts: the name given, or git's user where a person is at the terminal. */
export function requireReviewer(root: string, named: string | undefined): string {
  const reviewer = named?.trim() || (isTerminal(0) && isTerminal(1) ? gitUser(root) : undefined);
  if (reviewer) return reviewer;
  const message = "The audit record needs the name of the person who reviewed this.";
  throw new CmapError({ code: "no-reviewer", message, fix: "Pass --reviewer NAME." });
}

export function acceptanceLines({ accepted, skipped, auditId, folder, names = [] }: Acceptance): string[] {
  const what = accepted.length === 1 ? accepted[0] : plural(accepted.length, "candidate");
  const unread = skipped.filter(({ reason }) => reason === NEEDS_READING.reason).length;
  const reasons = skipped
    .filter(({ reason }) => reason !== NEEDS_READING.reason)
    .map(({ id, reason, fix }) => describe({ code: "skipped", message: `${id}: ${reason}`, fix }));
  return [
    accepted.length > 0 ? `Accepted ${what}.` : "Nothing was accepted.",
    ...nameLines(names),
    ...listed("Left in the inbox", reasons),
    ...(unread > 0 ? [`Left ${plural(unread, "drafted fact")} for you to read: cmap inbox review`] : []),
    ...undoHint(auditId, folder),
  ];
}

function acceptanceOutcome(result: Acceptance & Receipt): Outcome {
  const outcome = writeOutcome(result, acceptanceLines(result).join("\n"));
  const skips = result.dryRun ? result.skipped.map(({ id, reason }) => `Would leave ${id}: ${reason}`) : [];
  return { ...outcome, hints: [...skips, ...(outcome.hints ?? [])] };
}

export const acceptCommand: Handler<"inbox accept"> = async (project, input) => {
  const reviewer = input.dryRun ? "" : requireReviewer(project.root, input.reviewer);
  const result = await acceptCandidates(project, { ...input, reviewer });
  const warnings = input.all && !input.module ? await waitingElsewhere(project, "inbox accept --all") : [];
  return { ...acceptanceOutcome(result), warnings };
};

export const showCommand: Handler<"inbox show"> = async (project, { id }) => {
  const [view] = await showCandidates(project, [id]);
  return { data: view ?? {}, text: view ? `${viewTitle(view)}\n${viewText(view)}` : "" };
};

export const promoteCommand: Handler<"inbox promote"> = async (project, input) => {
  if (input.apply && !input.dryRun) return acceptanceOutcome(await promoteCandidate(project, input.id, input));
  return { ...(await showCommand(project, input)), hints: ["Dry run: nothing was written."] };
};

export const relatePromoteCommand: Handler<"relate promote"> = async (project, input) => {
  if (input.dryRun) return promoteCommand(project, input);
  const fix = `Pass --dry-run to see its diff. To apply it: cmap inbox accept ${input.id}`;
  throw badUsage("`relate promote` only previews.", fix);
};

export const rejectCommand: Handler<"inbox reject"> = async (project, input) => {
  const result = await rejectCandidates(project, input.ids, input);
  const lines = [`Rejected ${result.rejected.join(", ")}.`, ...listed("Dropped with their module", result.dropped)];
  return writeOutcome(result, lines.join("\n"));
};

export const archiveCommand: Handler<"inbox archive"> = async (project, input) => {
  const result = await archiveCandidates(project, input.ids, input);
  return writeOutcome(result, `Archived ${result.archived.join(", ")}.`);
};

export const reopenCommand: Handler<"inbox reopen"> = async (project, input) => {
  const result = await reopenCandidates(project, input.ids, input);
  return writeOutcome(result, `Reopened ${result.reopened.join(", ")}.`);
};
