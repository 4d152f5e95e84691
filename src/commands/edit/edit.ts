import type { WriteOptions } from "../../context/writer/transact.js";
import type { Project } from "../../platform/project.js";
import { editLines, type LineEdit } from "../../review/line-blocks.js";
import { mergeModule, removeModule, renameModule, type Reshaping } from "../../review/modules/reshape.js";
import type { Handler, Input, Outcome } from "../command.js";
import { writeOutcome } from "../outcome.js";
import { errorWarnings, undoHint } from "../inbox/render.js";

type Named = WriteOptions & { id: string };

function reshaped(result: Reshaping): Outcome {
  return writeOutcome(result, [result.summary, ...undoHint(result.auditId)].join("\n"));
}

export async function renameCommand(project: Project, input: Input<Named & { name: string }>): Promise<Outcome> {
  return reshaped(await renameModule(project, input.id, input.name, input));
}

export async function mergeCommand(project: Project, input: Input<Named & { into: string }>): Promise<Outcome> {
  return reshaped(await mergeModule(project, input.id, input.into, input));
}

export async function removeCommand(project: Project, input: Input<Named>): Promise<Outcome> {
  return reshaped(await removeModule(project, input.id, input));
}

export function cpCommand(action: LineEdit["action"]): Handler<Omit<LineEdit, "action">> {
  return async (project, input) => {
    const result = await editLines(project, { ...input, action });
    const { summary, auditId, errors } = result;
    const data = { ...result, backupId: auditId };
    return writeOutcome(data, auditId ? `${summary}\nBackup: ${auditId}` : summary, errorWarnings(errors));
  };
}
