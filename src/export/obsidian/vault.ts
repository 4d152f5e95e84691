// The exported folder: what belongs in it, and the record of what cmap last wrote or pulled there.
import * as z from "zod/mini";
import { moduleNote, vaultFolder } from "../../briefing/obsidian-link.js";
import { trustOf } from "../../context/layout.js";
import type { Context } from "../../context/model.js";
import { splitFrontMatter } from "../../context/syntax/front-matter.js";
import type { Draft } from "../../context/writer/draft.js";
import { edgesOf } from "../../graph/edges.js";
import { attempt, CmapError } from "../../platform/errors.js";
import { jsonText, parseJson } from "../../platform/json.js";
import { groupBy, sortedBy } from "../../platform/order.js";
import { normalisePath, parentOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { validate } from "../../platform/validate.js";
import { requireFolder, typedPath } from "../destination.js";
import { redactedContext } from "../redacted-context.js";
import { canvasText } from "./canvas.js";
import { CANVAS, decisionNote, decisionNoteText, INDEX_NOTE, indexNoteText, moduleNoteText } from "./notes.js";

/** Texts by path within the folder. */
export type Notes = Map<string, string>;

const RECORD = ".cmap-export.json";
const RECORD_SHAPE = z.object({ notes: z.record(z.string(), z.string()) });
/** A record can be edited too, and must never lead an export to another file. */
const NOTE_PATH = /^(modules|decisions)\/[^\\/]+\.md$/;

export async function openVault(project: Project, typed?: string): Promise<{ context: Context; folder: string }> {
  const context = await redactedContext(project.root);
  const fix = "Name another folder.";
  const folder = typed === undefined ? vaultFolder(context) : typedPath(project, typed, fix);
  requireFolder(project, folder, fix);
  if (trustOf(`${folder}/modules`) !== "canonical") return { context, folder };
  const message = "The notes cannot be written among the docs that they are made from.";
  throw new CmapError({ code: "protected-file", message, path: folder, fix });
}

export function pathIn(folder: string, name: string): string {
  return normalisePath(`${folder}/${name}`);
}

/** The folder as seen from the nearest vault around it, or else from the project's root. */
function placeInVault(draft: Draft, folder: string): string {
  let vault = folder;
  while (vault !== "." && !draft.exists(`${vault}/.obsidian`)) vault = parentOf(vault);
  return vault === "." ? folder : `.${folder.slice(vault.length)}`;
}

/** Every file of an export as it should be now. */
export function freshNotes(draft: Draft, context: Context, folder: string): Notes {
  const incoming = groupBy(edgesOf(context), ({ to }) => to);
  const notes: Notes = new Map([
    [INDEX_NOTE, indexNoteText(context)],
    [CANVAS, canvasText(context, placeInVault(draft, folder))],
  ]);
  for (const module of context.modules) {
    const doc = draft.read(module.docPath) ?? "";
    const body = redact(doc.slice(splitFrontMatter(doc, module.docPath)?.bodyStart).trim());
    notes.set(`${moduleNote(module.id)}.md`, moduleNoteText(context, module, body, incoming.get(module.id) ?? []));
  }
  for (const decision of context.decisions)
    notes.set(`${decisionNote(decision)}.md`, decisionNoteText(context, decision));
  return notes;
}

/** Each note as it was when last written or pulled. A note that differs from this holds someone's edits. */
export function readRecord(draft: Draft, folder: string): Notes {
  const path = pathIn(folder, RECORD);
  const text = draft.read(path, Infinity);
  if (text === undefined) return new Map();
  const fix = "Remove this file. Notes that differ from the docs then count as edited.";
  const record = attempt(() => validate(RECORD_SHAPE, parseJson(text, { path }), { code: "bad-record", path }));
  if (record instanceof CmapError) throw new CmapError({ ...record.toJSON(), fix });
  const isOurs = (name: string): boolean => NOTE_PATH.test(name) || [INDEX_NOTE, CANVAS].includes(name);
  return new Map(Object.entries(record.notes).filter(([name]) => isOurs(name)));
}

export function writeRecord(draft: Draft, folder: string, record: Notes): void {
  draft.write(pathIn(folder, RECORD), jsonText({ notes: Object.fromEntries(sortedBy(record, ([name]) => name)) }));
}
