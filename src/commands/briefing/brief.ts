import { brief } from "../../briefing/brief.js";
import { pack } from "../../briefing/pack.js";
import type { Handler } from "../handler.js";
import { fittedOutcome, sendToFile } from "../outcome.js";
import { withProgress } from "../progress.js";
import { textFrom } from "../text-input.js";

export const briefCommand: Handler<"brief"> = async (project, flags) => {
  const task = textFrom(flags.task);
  const vault = flags.obsidian ? flags.vaultName : undefined;
  const result = await withProgress((onProgress) => brief(project, task, { ...flags, vault, onProgress }), {
    logged: true,
  });
  return sendToFile(project, fittedOutcome(result, flags.budget), flags.out);
};

export const packCommand: Handler<"pack"> = async (project, flags) => {
  const result = await pack(project, textFrom(flags.task), flags);
  return sendToFile(project, fittedOutcome(result, flags.budget), flags.out);
};
