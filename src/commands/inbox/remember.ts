import type { Receipt } from "../../context/writer/transact.js";
import type { Filing } from "../../inbox/file.js";
import { forget, remember } from "../../inbox/remember.js";
import type { Outcome } from "../command.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";
import { textFrom } from "../text-input.js";
import { filingLines } from "./render.js";

function filingOutcome(result: Filing & Receipt): Outcome {
  const [filed] = result.filed;
  const data = { id: filed?.id ?? result.unfiled[0]?.id, ...result };
  if (!filed) return { data, text: filingLines(result).join("\n") };
  const text = `Filed ${filed.id} for ${filed.module ?? "the whole project"}. It becomes a fact once a person accepts it.`;
  return writeOutcome(data, text);
}

export const rememberCommand: Handler<"remember"> = async (project, input) =>
  filingOutcome(await remember(project, textFrom(input.text, "The text"), input));

export const forgetCommand: Handler<"forget"> = async (project, input) =>
  filingOutcome(await forget(project, input.fact, input));
