// Two records let a change be undone. The backup stays on this machine and holds whole files, byte for byte.
// The audit record is committed: it says who did what on what evidence, and holds the reverse patch.
import { fileTime, PATHS, trustOf } from "../../context/layout.js";
import { codeSpan, listItem } from "../../context/syntax/escape.js";
import type { Draft, Edit } from "../../context/writer/draft.js";
import { diffOf } from "../../context/writer/transact.js";
import type { Move } from "../../inbox/shelve.js";
import { sha256 } from "../../platform/hash.js";
import { jsonText } from "../../platform/json.js";
import { atMost } from "../../platform/lists.js";
import { isWithin } from "../../platform/paths.js";
import { redact } from "../../platform/redact.js";
import { encodingOf, oneLine } from "../../platform/text.js";
import { reversePatchOf } from "./reverse-patch.js";

export interface Deed {
  /** Starts the record's id: `accept`, `update`, `module-rename`. */
  action: string;
  by?: string;
  /** What was done, each with its evidence. */
  items: { text: string; evidence?: string[] }[];
  /** Candidates' files that went to the archive as they were. */
  moves?: Move[];
}

export interface BackupFile {
  path: string;
  /** Null where the file did not exist. */
  content: string | null;
  encoding?: "base64";
  /** The hash of what the change left, or null if it removed the file. cmap 0.2 did not record it. */
  after?: string | null;
}

export const REVERSE_HEADING = "Reverse patch";
const MOST_EVIDENCE = 10;

export const auditPathOf = (id: string): string => `${PATHS.audit}/${id}.md`;
export const backupPathOf = (id: string): string => `${PATHS.backups}/${id}.json`;

/** The diff that a reviewer reads: without the graph, which follows from the docs, and without backups. */
export function reviewDiff(edits: Edit[]): string {
  return diffOf(edits.filter(({ path }) => !isWithin(path, PATHS.graph) && !isWithin(path, PATHS.backups)));
}

function backupOf({ path, before, after }: Edit): BackupFile {
  const encoding = before && !encodingOf(before).startsWith("utf8") ? "base64" : undefined;
  return { path, content: before?.toString(encoding ?? "utf8") ?? null, encoding, after: after ? sha256(after) : null };
}

function auditText(id: string, at: string, { action, by, items, moves = [] }: Deed, edits: Edit[]): string {
  const entries = items.map(({ text, evidence = [] }) => {
    const shown = atMost(evidence, MOST_EVIDENCE).map((line) => `\n- ${oneLine(line)}`);
    return listItem(redact(oneLine(text) + shown.join("")));
  });
  const facts = [by && `By: ${oneLine(by)}`, `At: ${at}`, `Undo: ${codeSpan(`cmap update rollback ${id}`)}`];
  const reverse = jsonText({ schema: "cmap.audit.v1", files: edits.map(reversePatchOf), moves });
  const head = [`# Audit: ${action}`, "", ...facts.flatMap((fact) => (fact ? [listItem(fact)] : []))];
  return [
    ...head,
    "",
    "## Changes",
    "",
    ...entries,
    "",
    `## ${REVERSE_HEADING}`,
    "",
    `\`\`\`json\n${reverse}\`\`\``,
    "",
  ].join("\n");
}

/**
 * Records all that the draft changes so far, and gives the id that undoes it. There is no audit record for a change
 * to generated files alone, nor for files outside `.context/`, which git may not be meant to see.
 */
export function recordDeed(draft: Draft, deed: Deed): string {
  const now = new Date();
  const id = `${deed.action}-${fileTime(now)}-${Math.random().toString(36).slice(2, 8).padEnd(6, "0")}`;
  const moved = new Set(deed.moves?.flatMap(({ from, to }) => [from, to]));
  const edits = draft.edits().filter(({ path }) => !moved.has(path) && !isWithin(path, PATHS.backups));
  const createdAt = now.toISOString();
  draft.write(backupPathOf(id), jsonText({ id, createdAt, files: edits.map(backupOf), moves: deed.moves }));
  const shared = edits.filter(({ path }) => !["generated", "projection", undefined].includes(trustOf(path)));
  if (shared.length > 0 || moved.size > 0) draft.write(auditPathOf(id), auditText(id, createdAt, deed, shared));
  return id;
}
