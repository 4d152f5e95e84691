import { plural } from "../../platform/text.js";
import { editLines, type LineEdit } from "../../review/line-blocks.js";
import { migrateEncoding } from "../../review/migrate-encoding.js";
import { mergeModule, removeModule, renameModule } from "../../review/modules/reshape.js";
import { rollback } from "../../review/undo/rollback.js";
import type { Handler } from "../handler.js";
import { errorWarnings, listed, undoableOutcome, writeOutcome } from "../outcome.js";

export const renameCommand: Handler<"module rename"> = async (project, input) =>
  undoableOutcome(await renameModule(project, input.id, input.name, input));

export const mergeCommand: Handler<"module merge"> = async (project, input) =>
  undoableOutcome(await mergeModule(project, input.id, input.into, input));

export const removeCommand: Handler<"module remove"> = async (project, input) =>
  undoableOutcome(await removeModule(project, input.id, input));

export const migrateCommand: Handler<"migrate"> = async (project, input) =>
  undoableOutcome(await migrateEncoding(project, { ...input, dryRun: input.dryRun || !input.apply }));

export function cpCommand(action: LineEdit["action"]): Handler<"cp copy" | "cp move" | "cp delete"> {
  return async (project, input) => {
    const result = await editLines(project, { ...input, action });
    const { summary, auditId, errors } = result;
    const data = { ...result, backupId: auditId };
    const text = auditId ? `${summary}\nBackup: ${auditId}` : summary;
    return { ...writeOutcome(data, text), warnings: errorWarnings(errors) };
  };
}

export const rollbackCommand: Handler<"cp restore" | "update rollback"> = async (project, input) => {
  const result = await rollback(project, input.id, input);
  const { restored, reopened, errors } = result;
  const back = reopened.length > 0 ? [`${plural(reopened.length, "candidate")} moved back.`] : [];
  const text = [...listed("Restored", restored), ...back].join("\n") || "It is undone already.";
  return { ...writeOutcome(result, text), warnings: errorWarnings(errors) };
};
