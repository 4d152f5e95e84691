import type { WriteOptions } from "../../context/writer/transact.js";
import { appendEvidence, listEvidence } from "../../handoff/evidence-log.js";
import type { Project } from "../../platform/project.js";
import { migrateEvidence } from "../../review/evidence-migrate.js";
import type { Input, Outcome } from "../command.js";
import { writeOutcome } from "../outcome.js";
import { undoHint, warnings } from "../inbox/render.js";

export async function appendCommand(
  project: Project,
  input: Input<WriteOptions & { module: string; summary: string; file: string[]; command?: string[] }>,
): Promise<Outcome> {
  const result = await appendEvidence(project, { ...input, files: input.file, commands: input.command });
  return writeOutcome(result, `Added ${result.entry.id} to ${result.changed.join(", ")}`);
}

export async function listCommand(project: Project, input: Input<{ module?: string }>): Promise<Outcome> {
  const result = await listEvidence(project, input);
  const lines = result.entries.map(({ createdAt, moduleId = "(whole project)", summary, files, commands = [] }) =>
    [
      `${createdAt.slice(0, 16)}  ${moduleId}  ${summary}`,
      ...files,
      ...[commands].flat().map((one) => `$ ${one}`),
    ].join("\n  "),
  );
  return { data: result, text: lines.join("\n") || "No evidence is recorded.", notes: warnings(result.problems) };
}

export async function migrateCommand(
  project: Project,
  input: Input<WriteOptions & { apply?: boolean }>,
): Promise<Outcome> {
  const result = await migrateEvidence(project, { dryRun: input.dryRun || !input.apply });
  return writeOutcome(result, [result.summary, ...undoHint(result.auditId)].join("\n"));
}
