import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import { addModule } from "../../setup/add-module.js";
import { init, projectToSetUp } from "../../setup/init.js";
import type { Outcome } from "../command.js";
import { writeOutcome } from "../outcome.js";

export async function initCommand(project: Project, { dryRun }: { dryRun?: boolean }): Promise<Outcome> {
  const result = await init(projectToSetUp(project), { dryRun });
  if (result.changed.length === 0) return writeOutcome(result, ".context/ is already complete.");
  const kept = result.kept.length > 0 ? `, and kept ${result.kept.length}` : "";
  const next = "Next: `cmap propose` drafts modules from the code, or `cmap add-module NAME --path DIR` adds one.";
  return writeOutcome(result, `Created ${plural(result.changed.length, "file")} in .context/${kept}.`, [next]);
}

interface AddModuleFlags {
  name: string;
  path?: string[];
  alias?: string[];
  purpose?: string;
  dryRun?: boolean;
}

export async function addModuleCommand(
  project: Project,
  { name, path, alias, purpose, dryRun }: AddModuleFlags,
): Promise<Outcome> {
  const result = await addModule(project, { id: name, paths: path, aliases: alias, purpose }, { dryRun });
  const notes = result.missingPaths.map(
    (missing) => `warning: ${missing} does not exist, so \`cmap verify\` fails until it does.`,
  );
  return writeOutcome(
    result,
    `Created ${result.docPath}. Add its constraints, traps and verify commands there.`,
    notes,
  );
}
