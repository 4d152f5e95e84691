import type { WriteOptions } from "../../context/writer/transact.js";
import { archiveCandidates, rejectCandidates, reopenCandidates, type Verdict } from "../../inbox/settle.js";
import type { Project } from "../../platform/project.js";
import type { Input, Outcome } from "../command.js";
import { listed, writeOutcome } from "../outcome.js";

type Named = WriteOptions & { ids: string[] };

export async function rejectCommand(project: Project, input: Input<Named & Verdict>): Promise<Outcome> {
  const result = await rejectCandidates(project, input.ids, input);
  const lines = [`Rejected ${result.rejected.join(", ")}.`, ...listed("Dropped with their module", result.dropped)];
  return writeOutcome(result, lines.join("\n"));
}

export async function archiveCommand(project: Project, input: Input<Named>): Promise<Outcome> {
  const result = await archiveCandidates(project, input.ids, input);
  return writeOutcome(result, `Archived ${result.archived.join(", ")}.`);
}

export async function reopenCommand(project: Project, input: Input<Named>): Promise<Outcome> {
  const result = await reopenCandidates(project, input.ids, input);
  return writeOutcome(result, `Reopened ${result.reopened.join(", ")}.`);
}
