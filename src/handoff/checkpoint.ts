import { setField, yamlScalar } from "../context/edit/front-matter.js";
import { setSection } from "../context/edit/markdown.js";
import { strictPolicy } from "../context/read.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import type { Draft } from "../context/writer/draft.js";
import { changeMemory, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { CmapError } from "../platform/errors.js";
import { readHead } from "../platform/git.js";
import { LIMITS, tooLarge } from "../platform/limits.js";
import type { Project } from "../platform/project.js";
import { fillTemplate } from "../platform/templates.js";
import { oneLine } from "../platform/text.js";
import { keepOldText } from "./backup.js";
import { CHECKPOINT_HEADINGS, type CheckpointFields } from "./model.js";
import { parseCheckpoint } from "./parse.js";
import { checkpointPath, type CheckpointChoice } from "./read.js";

export interface HandoffChange {
  path: string;
  /** The backup that holds the text that was replaced. */
  backupId?: string;
}

export type Saved = HandoffChange & Receipt;

export type ClosingFields = Partial<Pick<CheckpointFields, "verified" | "next" | "doNotRedo">>;

/** A field as the Markdown under its heading. */
export function fieldMarkdown(value: string | string[] | undefined): string {
  if (!Array.isArray(value)) return escapeBlock(value?.trim() ?? "");
  return value.map((file) => `- ${codeSpan(oneLine(file))}`).join("\n");
}

/** Writes a handoff doc, keeping the old text unless it was the empty template. Refuses one that would not read back. */
export function replaceHandoff(draft: Draft, path: string, text: string): HandoffChange {
  if (Buffer.byteLength(text) > LIMITS.document) throw tooLarge("With this text, the file", LIMITS.document, path);
  parseCheckpoint(text, path);
  const unchanged = [text, fillTemplate("context/CHECKPOINT.md"), fillTemplate("context/STATUS.md")];
  const backupId = unchanged.includes(draft.read(path, Infinity) ?? "") ? undefined : keepOldText(draft, path);
  draft.write(path, text);
  return { path, backupId };
}

async function pathOf(draft: Draft, name?: string): Promise<string> {
  return checkpointPath(draft.root, strictPolicy(await draft.store()), draft.mask(name));
}

function existingText(draft: Draft, path: string): string {
  const text = draft.read(path, Infinity);
  if (text !== undefined) return text;
  throw new CmapError({
    code: "unknown-checkpoint",
    message: "There is no such checkpoint.",
    path,
    fix: "Check the name, or run: cmap checkpoint write",
  });
}

export async function draftCheckpoint(draft: Draft, fields: CheckpointFields, name?: string): Promise<HandoffChange> {
  if (!fields.task.trim() || !fields.next.trim()) {
    throw new CmapError({
      code: "empty-checkpoint",
      message: "A checkpoint needs a task and a next step.",
      fix: "Give both --task and --next some text.",
    });
  }
  const front = {
    context_type: "checkpoint",
    status: fields.status ?? "active",
    updated_at: new Date().toISOString(),
    ...readHead(draft.root),
  };
  const header = Object.entries(front).flatMap(([key, value]) => (value ? [`${key}: ${yamlScalar(value)}\n`] : []));
  const sections = Object.entries(CHECKPOINT_HEADINGS).flatMap(([key, heading]) => {
    const body = fieldMarkdown(draft.mask(fields[key as keyof typeof CHECKPOINT_HEADINGS]));
    return body ? [`\n## ${heading}\n\n${body}\n`] : [];
  });
  return replaceHandoff(
    draft,
    await pathOf(draft, name),
    `---\n${header.join("")}---\n# Current Checkpoint\n${sections.join("")}`,
  );
}

export async function draftCloseCheckpoint(draft: Draft, fields: ClosingFields, name?: string): Promise<HandoffChange> {
  const path = await pathOf(draft, name);
  let text = setField({ path, text: existingText(draft, path) }, ["status"], "closed");
  for (const key of ["verified", "next", "doNotRedo"] as const) {
    if (fields[key])
      text = setSection({ path, text }, CHECKPOINT_HEADINGS[key], fieldMarkdown(draft.mask(fields[key])));
  }
  return replaceHandoff(draft, path, text);
}

type Options = CheckpointChoice & WriteOptions;

/** Records where the work stands, with the branch and commit. The checkpoint that it replaces goes to a backup. */
export function writeCheckpoint(project: Project, fields: CheckpointFields, options: Options = {}): Promise<Saved> {
  return changeMemory(project, options, (draft) => draftCheckpoint(draft, fields, options.name));
}

/** Marks a checkpoint done. Its text stays, and briefs stop showing it. */
export function closeCheckpoint(project: Project, fields: ClosingFields = {}, options: Options = {}): Promise<Saved> {
  return changeMemory(project, options, (draft) => draftCloseCheckpoint(draft, fields, options.name));
}

/** Empties a checkpoint. Its text goes to a backup. */
export function clearCheckpoint(project: Project, options: Options = {}): Promise<Saved> {
  return changeMemory(project, options, async (draft) => {
    const path = await pathOf(draft, options.name);
    if (options.name !== undefined) existingText(draft, path);
    return replaceHandoff(draft, path, fillTemplate("context/CHECKPOINT.md"));
  });
}
