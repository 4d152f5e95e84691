import { USUAL_ROLES, type Roles } from "../../languages/roles.js";
import type { OnProgress } from "../../platform/notices.js";
import { hasFewUnread, isCurrent } from "../history.js";
import { PAST_CACHE, type PastHeader, type PastIndex } from "./past-index.js";
import { readTermIndex } from "./term-index.js";

/** Reading so many commits takes about half a second, and so does rewriting the index of many more. */
const QUICK = { unread: 1000, stored: 5000 };

function isUpToDate(root: string, roles: Roles, { header }: PastIndex): boolean {
  return header.roles === roles.key && isCurrent(root, header.version);
}

/** The index of history as it is now. Only new commits are read. */
export async function loadPastIndex(root: string, roles = USUAL_ROLES, onProgress?: OnProgress): Promise<PastIndex> {
  const stored = readTermIndex<PastHeader>(root, PAST_CACHE);
  if (stored && isUpToDate(root, roles, stored)) return stored;
  return (await import("./past-update.js")).updatePastIndex(root, roles, stored, onProgress);
}

/** The stored index, if history is as it was then. */
export function readPastIndex(root: string, roles: Roles): PastIndex | undefined {
  const stored = readTermIndex<PastHeader>(root, PAST_CACHE);
  return stored && isUpToDate(root, roles, stored) ? stored : undefined;
}

/** For a reader that cannot wait: a long history is given as it was last read, or as empty. */
export async function peekPastIndex(root: string, roles: Roles): Promise<{ past: PastIndex; isBehind: boolean }> {
  const stored = readTermIndex<PastHeader>(root, PAST_CACHE);
  if (stored && isUpToDate(root, roles, stored)) return { past: stored, isBehind: false };
  if (stored && stored.header.commits > QUICK.stored) return { past: stored, isBehind: true };
  const { emptyPastIndex, updatePastIndex } = await import("./past-update.js");
  if (!hasFewUnread(root, stored?.header.version, QUICK.unread))
    return { past: stored ?? emptyPastIndex(roles), isBehind: true };
  return { past: updatePastIndex(root, roles, stored), isBehind: false };
}
