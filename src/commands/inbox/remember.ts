import type { Receipt } from "../../context/writer/transact.js";
import type { Filing } from "../../inbox/file.js";
import { forget, remember, type RememberOptions } from "../../inbox/remember.js";
import type { Project } from "../../platform/project.js";
import type { Input, Outcome } from "../command.js";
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

export async function rememberCommand(
  project: Project,
  input: Input<RememberOptions & { text: string[] }>,
): Promise<Outcome> {
  return filingOutcome(await remember(project, textFrom(input.text, "The text"), input));
}

export async function forgetCommand(
  project: Project,
  input: Input<{ fact: string; reason: string }>,
): Promise<Outcome> {
  return filingOutcome(await forget(project, input.fact, input));
}
