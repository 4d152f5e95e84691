import { plural } from "../../platform/text.js";
import { rollback } from "../../review/undo/rollback.js";
import type { Handler } from "../handler.js";
import { errorWarnings, listed, writeOutcome } from "../outcome.js";

export const rollbackCommand: Handler<"cp restore" | "update rollback"> = async (project, input) => {
  const result = await rollback(project, input.id, input);
  const { restored, reopened, errors } = result;
  const back = reopened.length > 0 ? [`${plural(reopened.length, "candidate")} moved back.`] : [];
  const text = [...listed("Restored", restored), ...back].join("\n") || "It is undone already.";
  return { ...writeOutcome(result, text), warnings: errorWarnings(errors) };
};
