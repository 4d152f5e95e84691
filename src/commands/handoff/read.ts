import { readCheckpoint, readStatus } from "../../handoff/read.js";
import type { Handler } from "../handler.js";

export const checkpointReadCommand: Handler<"checkpoint read"> = async (project, choice) => {
  const reading = await readCheckpoint(project, choice);
  return { data: reading, text: reading.text };
};

export const statusCommand: Handler<"status"> = (project) => {
  const status = readStatus(project);
  return { data: status, text: status.text };
};
