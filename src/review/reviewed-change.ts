import type { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { gitUser } from "../platform/git.js";
import { refreshGraph } from "./checks.js";
import { recordDeed, reviewDiff, type Deed } from "./undo/record.js";

export interface Recorded extends Receipt {
  /** Undoes the change, with `update rollback`. Null if nothing changed. */
  auditId: string | null;
}

/** A person's change to canonical files: `plan` edits, then the graph is rebuilt and the whole is recorded. */
export async function reviewedChange<T extends object>(
  root: string,
  { dryRun, action }: WriteOptions & Pick<Deed, "action">,
  plan: (draft: Draft) => Promise<T & { summary: string }>,
): Promise<T & { summary: string } & Recorded> {
  let diff: string | undefined;
  const result = await transact(root, { dryRun, canonical: true }, async (draft) => {
    const planned = await plan(draft);
    await refreshGraph(draft);
    if (dryRun) diff = reviewDiff(draft.edits());
    const isRecorded = !dryRun && draft.edits().length > 0;
    const auditId = isRecorded
      ? recordDeed(draft, { action, by: gitUser(root), items: [{ text: planned.summary }] })
      : null;
    return { ...planned, auditId };
  });
  return { ...result, diff };
}
