import type { WriteOptions } from "../../context/writer/transact.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import { rollback } from "../../review/undo/rollback.js";
import type { Input, Outcome } from "../command.js";
import { listed, writeOutcome } from "../outcome.js";
import { errorWarnings } from "../inbox/render.js";

export async function rollbackCommand(project: Project, input: Input<WriteOptions & { id: string }>): Promise<Outcome> {
  const result = await rollback(project, input.id, input);
  const { restored, reopened, errors } = result;
  const back = reopened.length > 0 ? [`${plural(reopened.length, "candidate")} moved back.`] : [];
  const text = [...listed("Restored", restored), ...back].join("\n") || "It is undone already.";
  return writeOutcome(result, text, errorWarnings(errors));
}
