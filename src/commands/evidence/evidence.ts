import { appendEvidence, listEvidence } from "../../handoff/evidence-log.js";
import { migrateEvidence } from "../../review/evidence-migrate.js";
import type { Handler } from "../handler.js";
import { readOutcome, undoableOutcome, writeOutcome } from "../outcome.js";

export const appendCommand: Handler<"evidence append"> = async (project, input) => {
  const result = await appendEvidence(project, { ...input, files: input.file, commands: input.command });
  return writeOutcome(result, `Added ${result.entry.id} to ${result.changed.join(", ")}`);
};

export const listCommand: Handler<"evidence list"> = async (project, input) => {
  const result = await listEvidence(project, input);
  const lines = result.entries.map(({ createdAt, moduleId = "(whole project)", summary, files, commands = [] }) =>
    [
      `${createdAt.slice(0, 16)}  ${moduleId}  ${summary}`,
      ...files,
      ...[commands].flat().map((one) => `$ ${one}`),
    ].join("\n  "),
  );
  return readOutcome(result, lines.join("\n") || "No evidence is recorded.");
};

export const migrateCommand: Handler<"evidence migrate"> = async (project, input) =>
  undoableOutcome(await migrateEvidence(project, { dryRun: input.dryRun || !input.apply }));
