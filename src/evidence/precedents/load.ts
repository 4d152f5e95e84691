import { readPartsOnDemand, type Parts } from "../../platform/cache-parts.js";
import { hasFewUnread, isCurrent } from "../history.js";
import { CACHE, PrecedentIndex, type Header } from "./store.js";

/** About half a second of reading. */
const QUICK_COMMITS = 100;

async function upToDate(root: string, stored: Parts<Header> | undefined): Promise<PrecedentIndex> {
  if (stored && isCurrent(root, stored.header.version)) return new PrecedentIndex(stored);
  const { buildIndex } = await import("./build.js");
  return new PrecedentIndex(buildIndex(root));
}

export function loadPrecedents(root: string): Promise<PrecedentIndex> {
  return upToDate(root, readPartsOnDemand<Header>(root, CACHE));
}

async function ifQuick(root: string, stored: Parts<Header> | undefined): Promise<PrecedentIndex | undefined> {
  return hasFewUnread(root, stored?.header.version, QUICK_COMMITS) ? upToDate(root, stored) : undefined;
}

/** As {@link loadPrecedents}, for a reader that cannot wait: undefined where there is much to read. */
export function loadPrecedentsIfQuick(root: string): Promise<PrecedentIndex | undefined> {
  return ifQuick(root, readPartsOnDemand<Header>(root, CACHE));
}

/** For a reader that can do without the latest commits: a long history is given as it was last read. */
export async function peekPrecedents(root: string): Promise<{ index?: PrecedentIndex; isBehind: boolean }> {
  const stored = readPartsOnDemand<Header>(root, CACHE);
  if (stored && stored.header.ages.length > QUICK_COMMITS)
    return { index: new PrecedentIndex(stored), isBehind: !isCurrent(root, stored.header.version) };
  const index = await ifQuick(root, stored);
  return { index, isBehind: !index };
}
