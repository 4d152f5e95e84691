import { plural } from "../../platform/text.js";
import { init, projectToSetUp, setUpWarnings } from "../../review/init.js";
import { addModule } from "../../review/modules/add.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";

export const initCommand: Handler<"init"> = async (project, { here, dryRun }) => {
  const target = projectToSetUp(project, { here });
  const warnings = setUpWarnings(target);
  const result = await init(target, { dryRun });
  const nest = here || project.cwd === project.root ? [] : ["For a memory of this folder's own: cmap init --here"];
  if (result.changed.length === 0) return writeOutcome(result, ".context/ is already complete.", nest);
  const kept = result.kept.length > 0 ? `, and kept ${result.kept.length}` : "";
  const next = "Next: `cmap propose` drafts modules from the code, or `cmap add-module NAME --path DIR` adds one.";
  return {
    ...writeOutcome(result, `Created ${plural(result.changed.length, "file")} in .context/${kept}.`, [next]),
    warnings,
  };
};

export const addModuleCommand: Handler<"add-module"> = async (project, { name, path, alias, purpose, dryRun }) => {
  const result = await addModule(project, { id: name, paths: path, aliases: alias, purpose }, { dryRun });
  const warnings = result.missingPaths.map(
    (missing) => `${missing} does not exist, so \`cmap verify\` fails until it does.`,
  );
  const text = `Created ${result.docPath}. Add its constraints, traps and verify commands there.`;
  return { ...writeOutcome(result, text), warnings };
};
