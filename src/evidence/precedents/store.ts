// Finds commits by file and by word. It is cached in parts, and a question decodes only the few that it needs.
import { readPartsOnDemand, textOfPart, type Parts } from "../../platform/cache.js";
import { git, readHead } from "../../platform/git.js";
import { memoize } from "../../platform/memo.js";
import { isCurrent, type HistoryVersion } from "../history.js";
import { hashTerm } from "../locate/term-index.js";

/** Commits are numbered by their place in the index, the newest first. */
export interface Tables {
  /** By path: each commit that edited it, the lines that it added, and a number for that edit. */
  edits: [commit: number, lines: number, edit: number][];
  /** By path: the reverts that still stand, and the fixes of one fault, the latest first. */
  warnings: number[][];
  /** By term: the commits that have it in their subject, or only in their body, and the edits that wrote it. */
  subjects: number[];
  bodies: number[];
  code: number[];
}

export type Sort = "change" | "fix" | "revert";

export interface StoredCommit {
  hash: string;
  date: string;
  subject: string;
  body: string;
  /** Of a revert, the hashes of what it undid and of what brought that back. */
  undoes?: string;
  restoredBy?: string;
}

export interface Header {
  version: HistoryVersion;
  /** How many edits have their terms in `code`. */
  edits: number;
  /** For each commit, the days from it to the newest. */
  ages: number[];
  /** For each commit, the first letter of its {@link Sort}. */
  sorts: string;
}

export const CACHE = "precedents.bin";
/** The tables are spread over so many parts, and a part for each commit follows. */
export const BUCKETS = 512;
/** About half a second of reading. */
const QUICK_COMMITS = 100;

export function keyOf(table: keyof Tables, name: string): string {
  return `${table[0]} ${name}`;
}

export function bucketOf(key: string): number {
  return (hashTerm(key) >>> 0) % BUCKETS;
}

export class PrecedentIndex {
  readonly commit = memoize((at: number) => this.part<StoredCommit>(BUCKETS + at));
  private readonly bucket = memoize((at: number) => this.part<Record<string, unknown>>(at));

  constructor(private readonly parts: Parts<Header>) {}

  get header(): Header {
    return this.parts.header;
  }

  private part<T>(at: number): T {
    return JSON.parse(textOfPart(this.parts, at)) as T;
  }

  find<Name extends keyof Tables>(table: Name, name: string): Tables[Name] {
    const key = keyOf(table, name);
    return (this.bucket(bucketOf(key))[key] ?? []) as Tables[Name];
  }

  sortOf(at: number): Sort {
    const letter = this.header.sorts[at];
    return letter === "r" ? "revert" : letter === "f" ? "fix" : "change";
  }
}

async function upToDate(root: string, stored: Parts<Header> | undefined): Promise<PrecedentIndex> {
  const isFresh = stored && isCurrent(root, stored.header.version);
  return new PrecedentIndex(isFresh ? stored : (await import("./build.js")).buildIndex(root));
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
