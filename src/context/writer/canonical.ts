// The one way to the right to write a canonical file. dependency-cruiser lets only src/review/ use it.
import type { Draft } from "./draft.js";

declare const RIGHT: unique symbol;

/** A draft on which canonical files may change. Whatever edits a doc asks for this type. */
export type CanonicalDraft = Draft & { readonly [RIGHT]: true };

const entitled = new WeakSet<Draft>();

export function mayWriteCanonical(draft: Draft): boolean {
  return entitled.has(draft);
}

/** Lets `edit` change canonical files. The right ends when it returns, though the draft goes on. */
export async function withCanonicalRight<T>(draft: Draft, edit: (draft: CanonicalDraft) => Promise<T>): Promise<T> {
  entitled.add(draft);
  try {
    return await edit(draft as CanonicalDraft);
  } finally {
    entitled.delete(draft);
  }
}
