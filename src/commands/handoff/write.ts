import { restoreCheckpoint } from "../../handoff/backup.js";
import {
  clearCheckpoint,
  closeCheckpoint,
  writeCheckpoint,
  type ClosingFields,
  type HandoffChange,
} from "../../handoff/checkpoint.js";
import type { CheckpointFields } from "../../handoff/model.js";
import type { CheckpointChoice } from "../../handoff/read.js";
import { parseStatusInput, writeStatus, type StatusFields } from "../../handoff/status.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { CmapError } from "../../platform/errors.js";
import { LIMITS } from "../../platform/limits.js";
import { projectPath, type Project } from "../../platform/project.js";
import { readStdin } from "../../platform/stdio.js";
import type { Outcome } from "../command.js";
import { writeOutcome } from "../outcome.js";

type Flags = CheckpointChoice & WriteOptions;

function report(verb: string, change: HandoffChange & Receipt): Outcome {
  const notes = change.backupId ? [`The old text is kept: cmap checkpoint restore ${change.backupId}`] : [];
  return writeOutcome(change, `${verb} ${change.path}`, notes);
}

export async function checkpointWriteCommand(project: Project, flags: CheckpointFields & Flags): Promise<Outcome> {
  const files = flags.files?.map((file) => projectPath(project, file));
  return report("Wrote", await writeCheckpoint(project, { ...flags, files }, flags));
}

export async function checkpointCloseCommand(project: Project, flags: ClosingFields & Flags): Promise<Outcome> {
  const change = await closeCheckpoint(project, flags, flags);
  return writeOutcome(change, `Closed ${change.path}`);
}

export async function checkpointClearCommand(project: Project, flags: Flags): Promise<Outcome> {
  return report("Cleared", await clearCheckpoint(project, flags));
}

export async function checkpointRestoreCommand(project: Project, flags: { backup?: string } & Flags): Promise<Outcome> {
  return report("Restored", await restoreCheckpoint(project, flags.backup, flags));
}

export async function statusWriteCommand(
  project: Project,
  flags: StatusFields & WriteOptions & { fromStdin?: boolean },
): Promise<Outcome> {
  const required = { "--goal": flags.goal, "--done": flags.done, "--left-off": flags.leftOff, "--next": flags.next };
  const missing = Object.entries(required).flatMap(([flag, value]) => (value ? [] : [flag]));
  if (!flags.fromStdin && missing.length > 0) {
    const fix = "To hand a task over, use: cmap checkpoint write --task … --next …";
    throw new CmapError({ code: "bad-usage", message: `Updating STATUS.md needs ${missing.join(", ")}.`, fix });
  }
  const piped = flags.fromStdin ? parseStatusInput(readStdin("The status", LIMITS.document)) : {};
  return report("Wrote", await writeStatus(project, { ...piped, ...flags }, flags));
}
