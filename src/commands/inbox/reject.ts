import { archiveCandidates, rejectCandidates, reopenCandidates } from "../../inbox/settle.js";
import type { Handler } from "../handler.js";
import { listed, writeOutcome } from "../outcome.js";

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
