import { brief, type BriefOptions } from "../../briefing/brief.js";
import { pack, type PackOptions } from "../../briefing/pack.js";
import type { Project } from "../../platform/project.js";
import type { Outcome } from "../command.js";
import { deliver, warned } from "../outcome.js";
import { textFrom } from "../text-input.js";

interface Flags {
  task: string[];
  out?: string;
}

export async function briefCommand(
  project: Project,
  flags: Flags & BriefOptions & { obsidian?: boolean; vaultName: string },
): Promise<Outcome> {
  const result = await brief(project, textFrom(flags.task), {
    ...flags,
    vault: flags.obsidian ? flags.vaultName : undefined,
  });
  return deliver(project, { data: result, text: result.text, notes: warned(result.warnings) }, flags.out);
}

export async function packCommand(project: Project, flags: Flags & PackOptions): Promise<Outcome> {
  const result = await pack(project, textFrom(flags.task), flags);
  const warnings = result.text ? result.warnings : [...result.warnings, `Nothing fits in ${result.budget} tokens.`];
  return deliver(project, { data: result, text: result.text, notes: warned(warnings) }, flags.out);
}
