import type { Unfiled } from "../../inbox/file.js";
import { forget, remember, type Filed } from "../../inbox/remember.js";
import { clip, requireText } from "../../platform/text.js";
import type { Outcome } from "../command.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";
import { textFrom } from "../text-input.js";
import { placeOf } from "./render.js";

const UNFILED: Record<Unfiled["reason"], (id?: string) => string> = {
  known: () => "the docs say this already",
  pending: (id) => `it is already in the inbox, as ${id}`,
  rejected: (id) => `it was rejected; a person can run \`cmap inbox reopen ${id}\``,
  "unknown-module": () => "it names a module that does not exist",
};

function filingOutcome(result: Filed, effect: string): Outcome {
  const [filed] = result.filed;
  const data = { id: filed?.id ?? result.unfiled[0]?.id, ...result };
  const refusals = result.unfiled.map(
    ({ summary, reason, id }) => `Not filed: "${clip(summary, 60)}": ${UNFILED[reason](id)}.`,
  );
  if (!filed) return { data, text: refusals.join("\n") };
  const text = `Filed ${filed.id} for ${placeOf(filed)}. ${effect} once a person accepts it.`;
  return writeOutcome(data, text);
}

export const rememberCommand: Handler<"remember"> = async (project, input) =>
  filingOutcome(await remember(project, textFrom(input.text, "The text", requireText), input), "It becomes a fact");

export const forgetCommand: Handler<"forget"> = async (project, input) =>
  filingOutcome(await forget(project, input.fact, input), "The fact is removed");
