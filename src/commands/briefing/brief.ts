import { brief } from "../../briefing/brief.js";
import { pack } from "../../briefing/pack.js";
import type { Handler } from "../handler.js";
import { sendToFile } from "../outcome.js";
import { textFrom } from "../text-input.js";

export const briefCommand: Handler<"brief"> = async (project, flags) => {
  const result = await brief(project, textFrom(flags.task), {
    ...flags,
    vault: flags.obsidian ? flags.vaultName : undefined,
  });
  return sendToFile(project, { data: result, text: result.text }, flags.out);
};

export const packCommand: Handler<"pack"> = async (project, flags) => {
  const result = await pack(project, textFrom(flags.task), flags);
  const warnings = result.text ? [] : [`Nothing fits in ${result.budget} tokens.`];
  return sendToFile(project, { data: result, text: result.text, warnings }, flags.out);
};
