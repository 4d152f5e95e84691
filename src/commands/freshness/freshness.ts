import type { WriteOptions } from "../../context/writer/transact.js";
import { markReviewed, type MarkOptions } from "../../drift/mark.js";
import { reviewSheet } from "../../drift/review-sheet.js";
import { diffSnapshot, takeSnapshot } from "../../drift/snapshot.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import type { Outcome } from "../command.js";
import { deliver, listed, writeOutcome } from "../outcome.js";

export async function markCommand(project: Project, flags: MarkOptions & { module?: string[] }): Promise<Outcome> {
  const result = await markReviewed(project, { ...flags, modules: flags.module });
  const { modules, reviewer, watched } = result;
  const what = modules.length > 3 ? plural(modules.length, "module") : modules.join(", ") || "the project's facts";
  const counts = `${plural(watched.names, "name")} from the docs, ${plural(watched.exports, "export")} and ${plural(watched.files, "file")}`;
  return writeOutcome(result, `Marked ${what} as reviewed by ${reviewer}: watching ${counts}.`, [
    "Commit .context/reviews/ with the docs.",
  ]);
}

export async function snapshotCommand(project: Project, flags: WriteOptions): Promise<Outcome> {
  const result = await takeSnapshot(project, flags);
  return writeOutcome(result, `Wrote ${result.path} (${plural(result.modules, "module")})`);
}

export async function diffCommand(project: Project): Promise<Outcome> {
  const result = await diffSnapshot(project);
  if (result.takenAt === null)
    return { data: result, text: "There is no freshness snapshot yet.", notes: ["Run: cmap freshness snapshot"] };
  const lines = result.modules.flatMap((diff) =>
    listed(diff.id, [
      ...(diff.isNew ? ["not in the snapshot"] : []),
      ...(diff.docChanged ? ["its doc changed"] : []),
      ...(["changed", "added", "removed"] as const).flatMap((how) => diff[how].map((path) => `${how} ${path}`)),
    ]),
  );
  return { data: result, text: lines.join("\n") || "Nothing has changed since the snapshot." };
}

export async function reviewCommand(
  project: Project,
  flags: { module?: string[]; all?: boolean; out?: string },
): Promise<Outcome> {
  const sheet = await reviewSheet(project, { modules: flags.module, all: flags.all });
  return deliver(project, { data: sheet, text: sheet.text }, flags.out);
}
