import { editLines, type LineEdit } from "../../review/line-blocks.js";
import { mergeModule, removeModule, renameModule, type Reshaping } from "../../review/modules/reshape.js";
import type { Outcome } from "../command.js";
import type { Handler } from "../handler.js";
import { errorWarnings, undoHint } from "../inbox/render.js";
import { writeOutcome } from "../outcome.js";

function reshaped(result: Reshaping): Outcome {
  return writeOutcome(result, [result.summary, ...undoHint(result.auditId)].join("\n"));
}

export const renameCommand: Handler<"module rename"> = async (project, input) =>
  reshaped(await renameModule(project, input.id, input.name, input));

export const mergeCommand: Handler<"module merge"> = async (project, input) =>
  reshaped(await mergeModule(project, input.id, input.into, input));

export const removeCommand: Handler<"module remove"> = async (project, input) =>
  reshaped(await removeModule(project, input.id, input));

export function cpCommand(action: LineEdit["action"]): Handler<"cp copy" | "cp move" | "cp delete"> {
  return async (project, input) => {
    const result = await editLines(project, { ...input, action });
    const { summary, auditId, errors } = result;
    const data = { ...result, backupId: auditId };
    const text = auditId ? `${summary}\nBackup: ${auditId}` : summary;
    return { ...writeOutcome(data, text), warnings: errorWarnings(errors) };
  };
}
