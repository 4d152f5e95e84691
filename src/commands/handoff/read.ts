import { readCheckpoint, readStatus, type CheckpointChoice } from "../../handoff/read.js";
import type { Project } from "../../platform/project.js";
import type { Outcome } from "../command.js";
import { warned } from "../outcome.js";

export async function checkpointReadCommand(project: Project, choice: CheckpointChoice): Promise<Outcome> {
  const reading = await readCheckpoint(project, choice);
  return { data: reading, text: reading.text, notes: warned(reading.warnings) };
}

export function statusCommand(project: Project): Outcome {
  const status = readStatus(project);
  return { data: status, text: status.text };
}
