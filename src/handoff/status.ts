import { setSection } from "../context/edit/markdown.js";
import { PATHS } from "../context/layout.js";
import { parseDocument } from "../context/syntax/document.js";
import type { Draft } from "../context/writer/draft.js";
import { changeMemory, type WriteOptions } from "../context/writer/transact.js";
import { CmapError } from "../platform/errors.js";
import { parseJson } from "../platform/json.js";
import type { Project } from "../platform/project.js";
import { fillTemplate } from "../platform/templates.js";
import { fieldMarkdown, replaceHandoff, type HandoffChange, type Saved } from "./checkpoint.js";
import { STATUS_HEADINGS, type StatusFields } from "./model.js";
import { fieldText } from "./parse.js";

const SECTIONS = Object.entries(STATUS_HEADINGS) as [keyof StatusFields, string][];

function fromJson(text: string): StatusFields {
  const fix = `Send an object with text for any of: ${SECTIONS.map(([key]) => key).join(", ")}.`;
  const known = Object.entries(parseJson(text, {}) as Record<string, unknown>)
    .map(([key, value]) => [key.replace(/[-_]off/, "Off"), value] as const)
    .filter(([key, value]) => value !== null && SECTIONS.some(([name]) => name === key));
  if (known.length === 0) throw new CmapError({ code: "bad-field", message: "The status has no known field.", fix });
  const textOf = (key: string, value: unknown): string => {
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return String(value);
    throw new CmapError({ code: "bad-field", message: `"${key}" must be text, or a list of texts.`, fix });
  };
  const fieldOf = (key: string, value: unknown): string | string[] => {
    if (!Array.isArray(value)) return textOf(key, value);
    const items = value.map((item) => textOf(key, item));
    return key === "files" ? items : items.map((item) => `- ${item}`).join("\n");
  };
  return Object.fromEntries(known.map(([key, value]) => [key, fieldOf(key, value)]));
}

/** Reads a status given as JSON, or as Markdown with STATUS.md's headings. Other text says where work left off. */
export function parseStatusInput(text: string): StatusFields {
  if (text.trimStart().startsWith("{")) return fromJson(text);
  const doc = parseDocument(text, "stdin");
  const found = SECTIONS.map(([key, heading]) => [key, fieldText(doc, heading)] as const).filter(([, value]) => value);
  if (found.length > 0) return Object.fromEntries(found);
  if (text.trim()) return { leftOff: text };
  throw new CmapError({
    code: "empty-input",
    message: "Standard input is empty.",
    fix: "Pipe the status in, as Markdown or JSON.",
  });
}

/** Sets the sections of STATUS.md that `fields` gives, and leaves the rest of the file alone. */
export function draftStatus(draft: Draft, fields: StatusFields): HandoffChange {
  const path = PATHS.status;
  let text = draft.read(path) ?? fillTemplate("context/STATUS.md");
  for (const [key, heading] of SECTIONS) {
    if (fields[key] !== undefined) text = setSection({ path, text }, heading, fieldMarkdown(draft.mask(fields[key])));
  }
  return replaceHandoff(draft, path, text);
}

/** Updates the given sections of STATUS.md. The old text goes to a backup. */
export function writeStatus(project: Project, fields: StatusFields, options: WriteOptions = {}): Promise<Saved> {
  return changeMemory(project, options, (draft) => draftStatus(draft, fields));
}
