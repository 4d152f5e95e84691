import { PATHS } from "../context/layout.js";
import { requireContext } from "../context/read.js";
import { listItem } from "../context/syntax/escape.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { CmapError } from "../platform/errors.js";
import { LIMITS, tooLarge } from "../platform/limits.js";
import type { Project } from "../platform/project.js";

export interface NoteReceipt extends Receipt {
  path: string;
  /** A secret was masked, since these files are committed. */
  redacted: boolean;
}

async function addNote(root: string, path: string, text: string, options: WriteOptions): Promise<NoteReceipt> {
  requireContext(root);
  if (!text.trim())
    throw new CmapError({ code: "empty-note", message: "The note is empty.", fix: "Give its text as the argument." });
  if (Buffer.byteLength(text) > LIMITS.task) throw tooLarge("The note", LIMITS.task);
  return transact(root, options, (draft) => {
    draft.append(path, listItem(`${new Date().toISOString()} ${draft.mask(text).trim()}`));
    return { path, redacted: draft.hasMasked };
  });
}

/** Appends a dated entry to the work log. */
export async function addLog({ root }: Project, text: string, options: WriteOptions = {}): Promise<NoteReceipt> {
  return addNote(root, `${PATHS.logs}/current.md`, text, options);
}

/** Appends an idea. It is a note, and never routes. */
export async function addIdea({ root }: Project, text: string, options: WriteOptions = {}): Promise<NoteReceipt> {
  return addNote(root, `${PATHS.ideas}/_inbox.md`, text, options);
}
