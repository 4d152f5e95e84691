import { renderHooks } from "../../hosts/install/install.js";
import type { HookHost, HookMode } from "../../hosts/names.js";
import type { Project } from "../../platform/project.js";
import type { Outcome } from "../command.js";
import { writeOutcome } from "../outcome.js";

export async function renderCommand(
  project: Project,
  flags: { host: HookHost; mode: HookMode; out?: string; dryRun?: boolean },
): Promise<Outcome> {
  const result = await renderHooks(project, flags);
  const text = result.changed.length > 0 ? `Wrote ${result.path}` : `${result.path} is up to date.`;
  const unread = `Claude Code does not read that file. To use the hooks: cmap install --host claude --hooks ${flags.mode}`;
  return writeOutcome(result, text, flags.out === undefined && flags.host === "claude" ? [unread] : []);
}
