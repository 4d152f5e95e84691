import { readPartsOnDemand, type Parts } from "../../platform/cache.js";
import { git, readHead } from "../../platform/git.js";
import { isCurrent, type HistoryVersion } from "../history.js";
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

function hasFewUnread(root: string, read: HistoryVersion | undefined): boolean {
  if (!readHead(root).commit || (read && isCurrent(root, read))) return true;
  // Deepening a shallow clone adds commits below those that were read.
  const since = read?.head && !read.shallow ? [`^${read.head}`] : [];
  return Number(git(root, ["rev-list", "--count", `-${QUICK_COMMITS + 1}`, "HEAD", ...since, "--"])) <= QUICK_COMMITS;
}

async function ifQuick(root: string, stored: Parts<Header> | undefined): Promise<PrecedentIndex | undefined> {
  return hasFewUnread(root, stored?.header.version) ? upToDate(root, stored) : undefined;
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
