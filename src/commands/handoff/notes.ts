import { addIdea, addLog } from "../../handoff/notes.js";
import { requireText } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";
import { textFrom } from "../text-input.js";

function noteCommand(add: typeof addLog): Handler<"log add" | "idea add"> {
  return async (project, { text, dryRun }) => {
    const receipt = await add(project, textFrom(text, "The note", requireText), { dryRun });
    const warnings = receipt.redacted ? ["A secret in it was masked, since this file is committed."] : [];
    return { ...writeOutcome(receipt, `Added to ${receipt.path}`), warnings };
  };
}

export const logAddCommand = noteCommand(addLog);
export const ideaAddCommand = noteCommand(addIdea);
