import { restoreCheckpoint } from "../../handoff/backup.js";
import { clearCheckpoint, closeCheckpoint, writeCheckpoint, type Saved } from "../../handoff/checkpoint.js";
import { addIdea, addLog } from "../../handoff/notes.js";
import { parseStatusInput, writeStatus } from "../../handoff/status.js";
import { badUsage } from "../../platform/errors.js";
import { LIMITS } from "../../platform/limits.js";
import { projectPath } from "../../platform/project.js";
import { readStdin } from "../../platform/stdio.js";
import { requireText } from "../../platform/text.js";
import type { Outcome } from "../command.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";
import { textFrom } from "../text-input.js";

function report(verb: string, change: Saved): Outcome {
  const hints = change.backupId ? [`The old text is kept: cmap checkpoint restore ${change.backupId}`] : [];
  return writeOutcome(change, `${verb} ${change.path}`, hints);
}

export const checkpointWriteCommand: Handler<"checkpoint write"> = async (project, flags) => {
  const files = flags.files?.map((file) => projectPath(project, file));
  return report("Wrote", await writeCheckpoint(project, { ...flags, files }, flags));
};

export const checkpointCloseCommand: Handler<"checkpoint close"> = async (project, flags) => {
  const change = await closeCheckpoint(project, flags, flags);
  return writeOutcome(change, `Closed ${change.path}`);
};

export const checkpointClearCommand: Handler<"checkpoint clear"> = async (project, flags) =>
  report("Cleared", await clearCheckpoint(project, flags));

export const checkpointRestoreCommand: Handler<"checkpoint restore"> = async (project, flags) =>
  report("Restored", await restoreCheckpoint(project, flags.backup, flags));

export const statusWriteCommand: Handler<"checkpoint"> = async (project, flags) => {
  const required = { "--goal": flags.goal, "--done": flags.done, "--left-off": flags.leftOff, "--next": flags.next };
  const missing = Object.entries(required).flatMap(([flag, value]) => (value ? [] : [flag]));
  if (!flags.fromStdin && missing.length > 0) {
    const fix = "To hand a task over, use: cmap checkpoint write --task … --next …";
    throw badUsage(`Updating STATUS.md needs ${missing.join(", ")}.`, fix);
  }
  const piped = flags.fromStdin ? parseStatusInput(readStdin("The status", LIMITS.document, requireText)) : {};
  return report("Wrote", await writeStatus(project, { ...piped, ...flags }, flags));
};

function noteCommand(add: typeof addLog): Handler<"log add" | "idea add"> {
  return async (project, { text, dryRun }) => {
    const receipt = await add(project, textFrom(text, "The note", requireText), { dryRun });
    return writeOutcome(receipt, `Added to ${receipt.path}`);
  };
}

export const logAddCommand = noteCommand(addLog);
export const ideaAddCommand = noteCommand(addIdea);
