// Two records let a change be undone: the local backup, and the audit record. That one is committed: it says who
// did what on what evidence, and holds the reverse patch.
import { PATHS } from "../../context/layout.js";
import { codeSpan, listItem } from "../../context/syntax/escape.js";
import { backupFileOf, newRecordId, writeBackup } from "../../context/writer/backups.js";
import type { Draft, Edit } from "../../context/writer/draft.js";
import { sharesText } from "../../context/writer/new-secrets.js";
import { diffOf } from "../../context/writer/transact.js";
import type { Move } from "../../inbox/write.js";
import { sha256 } from "../../platform/hash.js";
import { jsonText } from "../../platform/json.js";
import { atMost } from "../../platform/lists.js";
import { isWithin } from "../../platform/paths.js";
import { oneLine } from "../../platform/text.js";
import { reversePatchOf } from "./reverse-patch.js";

export interface AuditEntry {
  /** Starts the record's id: `accept`, `update`, `module-rename`. */
  action: string;
  by?: string;
  /** What was done, each with its evidence. */
  items: { text: string; evidence?: string[] }[];
  /** Candidates' files that went to the archive as they were. */
  moves?: Move[];
}

export const REVERSE_HEADING = "Reverse patch";
const MOST_EVIDENCE = 10;

export const auditPathOf = (id: string): string => `${PATHS.audit}/${id}.md`;

/** The diff that a reviewer reads: without the graph, which follows from the docs, and without backups. */
export function reviewDiff(edits: Edit[]): string {
  return diffOf(edits.filter(({ path }) => !isWithin(path, PATHS.graph) && !isWithin(path, PATHS.backups)));
}

function auditText(id: string, at: string, { action, by, items, moves = [] }: AuditEntry, edits: Edit[]): string {
  const entries = items.map(({ text, evidence = [] }) => {
    const shown = atMost(evidence, MOST_EVIDENCE).map((line) => `\n- ${oneLine(line)}`);
    return listItem(oneLine(text) + shown.join(""));
  });
  const facts = [by && `By: ${oneLine(by)}`, `At: ${at}`, `Undo: ${codeSpan(`cmap update rollback ${id}`)}`];
  const reverse = jsonText({ schema: "cmap.audit.v1", files: edits.map(reversePatchOf), moves });
  const head = facts.flatMap((fact) => (fact ? [listItem(fact)] : [])).join("\n");
  const changes = `## Changes\n\n${entries.join("\n")}`;
  return `# Audit: ${action}\n\n${head}\n\n${changes}\n\n## ${REVERSE_HEADING}\n\n\`\`\`json\n${reverse}\`\`\`\n`;
}

/**
 * Records all that the draft changes so far, and gives the id that undoes it. There is no audit record for a change
 * to generated files alone, nor for files outside `.context/`, which git may not be meant to see.
 */
export function recordChange(draft: Draft, entry: AuditEntry): string {
  const now = new Date();
  const id = `${entry.action}-${newRecordId(now)}`;
  const moved = new Set(entry.moves?.flatMap(({ from, to }) => [from, to]));
  const edits = draft.edits().filter(({ path }) => !moved.has(path) && !isWithin(path, PATHS.backups));
  const files = edits.map(({ path, before, after }) => ({
    ...backupFileOf(path, before),
    after: after ? sha256(after) : null,
  }));
  writeBackup(draft, id, { files, moves: entry.moves });
  const shared = edits.filter(({ path }) => sharesText(path));
  // The reverse patch masks its own lines, and must stay JSON.
  if (shared.length > 0 || moved.size > 0)
    draft.writeVerbatim(auditPathOf(id), auditText(id, now.toISOString(), draft.mask(entry), shared));
  return id;
}
