import { trustOf } from "../context/layout.js";
import type { Receipt } from "../context/writer/transact.js";
import { cmapIn } from "../memories/command.js";
import { CmapError, describe, skippedWarnings, type Diagnostic } from "../platform/errors.js";
import { projectPath, type Project } from "../platform/project.js";
import type { Outcome } from "./command.js";

/** The outcome of a write: `text` if it happened, and the diff if it was a dry run. */
export function writeOutcome(receipt: Receipt, text: string, hints: string[] = []): Outcome {
  if (!receipt.dryRun) return { data: receipt, text, hints };
  return { data: receipt, text: receipt.diff || "Nothing would change.", hints: ["Dry run: nothing was written."] };
}

/** The outcome of a read that may have passed over some files. */
export function readOutcome(data: { problems: Diagnostic[] }, text: string, hints?: string[]): Outcome {
  return { data, text, warnings: skippedWarnings(data.problems), hints };
}

/** The outcome of an answer that was cut to a budget, which may have left nothing. */
export function fittedOutcome(data: { text: string }, budget?: number): Outcome {
  return { data, text: data.text, warnings: data.text ? [] : [`Nothing fits in ${budget} tokens.`] };
}

/** Sends an outcome's text to the file that `--out` names, if it names one. */
export async function sendToFile(project: Project, outcome: Outcome, out?: string): Promise<Outcome> {
  if (out === undefined) return outcome;
  const path = projectPath(project, out);
  if (!["generated", "note", undefined].includes(trustOf(path))) {
    const [message, fix] = [
      "This file is part of the project's memory.",
      "Write to .context/out/, or outside .context/.",
    ];
    throw new CmapError({ code: "protected-file", message, path, fix });
  }
  const { transact } = await import("../context/writer/transact.js");
  await transact(project.root, {}, (draft) =>
    draft.write(path, outcome.text.endsWith("\n") ? outcome.text : `${outcome.text}\n`),
  );
  return { ...outcome, data: { ...outcome.data, out: path }, text: `Wrote ${path}` };
}

/** A title with its items indented below it; nothing if there are none. */
export function listed<T>(title: string, items: T[], show: (item: T) => string = String): string[] {
  return items.length > 0 ? [`${title}:`, ...items.map((item) => `  ${show(item).replaceAll("\n", "\n    ")}`)] : [];
}

/** cmap 0.2 exits 0 where `graph explain` or `obsidian open` is given a module that does not exist. */
export function moduleNotFound(error: unknown): Outcome {
  if (!(error instanceof CmapError) || error.code !== "unknown-module") throw error;
  return { data: { found: false, error }, text: describe(error) };
}

export function undoHint(id: string | null | undefined, folder = "."): string[] {
  return id ? [`Undo with: ${cmapIn(folder)} update rollback ${id}`] : [];
}

/** The errors that a change has brought about. */
export function errorWarnings(errors: Diagnostic[]): string[] {
  return errors.map((error) => `\`verify\` now fails: ${describe(error)}`);
}

/** The outcome of a change that has an audit record. */
export function undoableOutcome(result: Receipt & { summary: string; auditId?: string | null }): Outcome {
  return writeOutcome(result, [result.summary, ...undoHint(result.auditId)].join("\n"));
}
