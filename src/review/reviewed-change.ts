import { withCanonicalRight, type CanonicalDraft } from "../context/writer/canonical.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { gitUser } from "../platform/git.js";
import { refreshGraph } from "./checks.js";
import { recordChange, reviewDiff, type AuditEntry } from "./undo/record.js";

export interface Recorded extends Receipt {
  /** Undoes the change, with `update rollback`. Null if nothing changed. */
  auditId: string | null;
}

/** A transaction that a person asked for, and so may change canonical files. */
export function transactAsPerson<T extends object>(
  root: string,
  options: WriteOptions,
  plan: (draft: CanonicalDraft) => Promise<T>,
): Promise<T & Receipt> {
  return transact(root, options, (draft) => withCanonicalRight(draft, plan));
}

/** A person's change to canonical files: `plan` edits, then the graph is rebuilt and the whole is recorded. */
export async function reviewedChange<T extends { summary: string }>(
  root: string,
  { dryRun, action }: WriteOptions & Pick<AuditEntry, "action">,
  plan: (draft: CanonicalDraft) => T | Promise<T>,
): Promise<T & Recorded> {
  let diff: string | undefined;
  const result = await transactAsPerson(root, { dryRun }, async (draft) => {
    const planned = await plan(draft);
    await refreshGraph(draft);
    if (dryRun) diff = reviewDiff(draft.edits());
    const isRecorded = !dryRun && draft.edits().length > 0;
    const auditId = isRecorded
      ? recordChange(draft, { action, by: gitUser(root), items: [{ text: planned.summary }] })
      : null;
    return { ...planned, auditId };
  });
  return { ...result, diff };
}
