import { reconcile } from "../../adoption/reconcile/reconcile.js";
import { skippedWarnings } from "../../platform/errors.js";
import { plural } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { candidateLines } from "../inbox/render.js";

export const reconcileCommand: Handler<"reconcile"> = async (project, input) => {
  const { diff, ...result } = await reconcile(project, input);
  const { sources, filed, unfiled, leftOut, problems, dryRun } = result;
  if (sources.length === 0)
    return { data: result, text: "Found no file to read.", hints: ["Name a file or folder with --from."] };
  const repeats = unfiled.length > 0 ? ` Left out ${unfiled.length} that the docs or the inbox have seen.` : "";
  const head = `${dryRun ? "Would file" : "Filed"} ${plural(filed.length, "candidate")} from ${plural(sources.length, "file")}.${repeats}`;
  const unread = leftOut > 0 ? [`${leftOut} more were not read. Name fewer files with --from.`] : [];
  const warnings = [...skippedWarnings(problems), ...unread];
  const hints = diff ? ["Dry run: nothing was written. Pass --write-inbox."] : [];
  return { data: result, text: [head, ...candidateLines(filed)].join("\n"), warnings, hints };
};
