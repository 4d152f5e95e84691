import { markReviewed } from "../../drift/mark.js";
import { reviewSheet } from "../../drift/review-sheet.js";
import { diffSnapshot, takeSnapshot, migrateSnapshot } from "../../drift/snapshot.js";
import { someOf } from "../../platform/lists.js";
import { plural } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { listed, sendToFile, writeOutcome } from "../outcome.js";
import { nameLines } from "./name-lines.js";

export const markCommand: Handler<"freshness mark-reviewed"> = async (project, flags) => {
  const result = await markReviewed(project, { ...flags, modules: flags.module, facts: flags.fact });
  const { modules, facts, names, reviewer, watched } = result;
  const what = modules.length > 3 ? plural(modules.length, "module") : modules.join(", ") || "the project's facts";
  const counts = `${plural(watched.names, "name")} from the docs, ${plural(watched.exports, "export")} and ${plural(watched.files, "file")}`;
  const done =
    facts.length > 0
      ? `Confirmed ${someOf(facts)}, and nothing else.`
      : `Marked ${what} as reviewed by ${reviewer}: watching ${counts}.`;
  return writeOutcome(result, [done, ...nameLines(names)].join("\n"), ["Commit .context/reviews/ with the docs."]);
};

export const snapshotCommand: Handler<"freshness snapshot"> = async (project, flags) => {
  const result = await takeSnapshot(project, flags);
  return writeOutcome(result, `Wrote ${result.path} (${plural(result.modules, "module")})`);
};

export const migrateCommand: Handler<"drift migrate"> = async (project, flags) => {
  const result = await migrateSnapshot(project, flags);
  return writeOutcome(result, result.migrated ? `Migrated ${result.path}.` : "There is no older snapshot to migrate.");
};

export const diffCommand: Handler<"freshness diff"> = async (project) => {
  const result = await diffSnapshot(project);
  if (result.takenAt === null)
    return { data: result, text: "There is no freshness snapshot yet.", hints: ["Run: cmap freshness snapshot"] };
  const lines = result.modules.flatMap((diff) =>
    listed(diff.id, [
      ...(diff.isNew ? ["not in the snapshot"] : []),
      ...(diff.docChanged ? ["its doc changed"] : []),
      ...(["changed", "added", "removed"] as const).flatMap((how) => diff[how].map((path) => `${how} ${path}`)),
    ]),
  );
  return { data: result, text: lines.join("\n") || "Nothing has changed since the snapshot." };
};

export const reviewCommand: Handler<"freshness review"> = async (project, flags) => {
  const sheet = await reviewSheet(project, { modules: flags.module, all: flags.all });
  return sendToFile(project, { data: sheet, text: sheet.text }, flags.out);
};
