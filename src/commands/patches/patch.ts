import path from "node:path";
import { badUsage, noSuchFile } from "../../platform/errors.js";
import { readText } from "../../platform/files.js";
import { LIMITS } from "../../platform/limits.js";
import { groupBy } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { isTerminal, readStdin } from "../../platform/stdio.js";
import { clip, requireText, plural } from "../../platform/text.js";
import { applyMapPatch, type PatchResult } from "../../review/patch/map-patch.js";
import { ingestRelationPatch, requestRelations } from "../../review/patch/relation-patch.js";
import type { OperationReport } from "../../review/patch/report.js";
import type { Handler } from "../handler.js";
import { listed, sendToFile, undoHint } from "../outcome.js";

/** A patch is only read, so it may lie outside the project. */
function readPatch({ root, cwd }: Project, from?: string): { text: string; path?: string } {
  if (from === undefined && isTerminal(0)) throw badUsage("No patch was given.", "Pass --from FILE, or pipe it in.");
  if (from === undefined || from === "-") return { text: readStdin("The patch", LIMITS.document, requireText) };
  const read = (folder: string): string | undefined =>
    readText(path.resolve(folder, from), LIMITS.document, from, requireText);
  const text = read(cwd) ?? read(root);
  if (text !== undefined) return { text, path: from };
  throw noSuchFile(from, "Check the path after --from.");
}

function reportLines(operations: OperationReport[], routineTitle: string): string[] {
  const titles = { apply: routineTitle, inbox: "For review, in the inbox", reject: "Rejected" };
  const show = ({ op, summary, candidate, reason }: OperationReport): string =>
    [`${op}: ${clip(summary, 100)}${candidate ? ` [${candidate}]` : ""}`, reason].filter(Boolean).join("\n");
  const byAction = groupBy(operations, ({ action }): string => action);
  return Object.entries(titles).flatMap(([action, title]) => listed(title, byAction.get(action) ?? [], show));
}

function totals({ operations, filed, dryRun }: PatchResult): string {
  const count = (wanted: string): number => operations.filter(({ action }) => action === wanted).length;
  const [repeats, refused] = [count("inbox") - filed.length, count("reject")];
  const parts = [
    `${dryRun ? "Would file" : "Filed"} ${filed.length} of ${plural(operations.length, "operation")} for review`,
    ...(repeats > 0 ? [`${repeats} seen before`] : []),
    ...(refused > 0 ? [`${refused} rejected`] : []),
  ];
  const next = [
    ...(refused > 0 ? ["Mend or drop what was rejected, and run this again: nothing is filed twice."] : []),
    ...(filed.length > 0 && !dryRun ? ["Next, a person runs: cmap inbox review"] : []),
  ];
  return [`${parts.join("; ")}.`, ...next].join("\n");
}

export const updateCommand: Handler<"update"> = async (project, input) => {
  const { text, path: file } = readPatch(project, input.from);
  const result = await applyMapPatch(project, text, { ...input, path: file });
  const { operations, applied, backupId, dryRun } = result;
  const lines = reportLines(operations, applied > 0 ? "Applied" : "Routine, applied only with --apply-routine");
  if (operations.some(({ action }) => action !== "apply")) lines.push(totals(result));
  const hints = dryRun ? ["Dry run: nothing was written. Pass --apply-routine or --write-inbox."] : undoHint(backupId);
  return { data: result, text: [...lines, ...(backupId ? [`Backup: ${backupId}`] : [])].join("\n"), hints };
};

export const relateIngestCommand: Handler<"relate ingest"> = async (project, input) => {
  const { text, path: file } = readPatch(project, input.from);
  const result = await ingestRelationPatch(project, text, { ...input, path: file });
  const hints = result.dryRun ? ["Dry run: nothing was written. Pass --write-inbox."] : [];
  return { data: result, text: reportLines(result.operations, "").join("\n"), hints };
};

export const relateRequestCommand: Handler<"relate request"> = async (project, input) => {
  const request = await requestRelations(project, input);
  return sendToFile(project, { data: request, text: request.text }, input.out);
};
