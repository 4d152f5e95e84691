import { reconcile, type ReconcileOptions } from "../../adoption/reconcile/reconcile.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import type { Input, Outcome } from "../command.js";
import { candidateLines, warnings } from "../inbox/render.js";

export async function reconcileCommand(project: Project, input: Input<ReconcileOptions>): Promise<Outcome> {
  const { diff, ...result } = await reconcile(project, input);
  const { sources, filed, unfiled, leftOut, problems, dryRun } = result;
  if (sources.length === 0)
    return { data: result, text: "Found no file to read.", notes: ["Name a file or folder with --from."] };
  const repeats = unfiled.length > 0 ? ` Left out ${unfiled.length} that the docs or the inbox have seen.` : "";
  const head = `${dryRun ? "Would file" : "Filed"} ${plural(filed.length, "candidate")} from ${plural(sources.length, "file")}.${repeats}`;
  const notes = [
    ...warnings(problems),
    ...(leftOut > 0 ? [`warning: ${leftOut} more were not read. Name fewer files with --from.`] : []),
    ...(diff ? ["Dry run: nothing was written. Pass --write-inbox."] : []),
  ];
  return { data: result, text: [head, ...candidateLines(filed)].join("\n"), notes };
}
