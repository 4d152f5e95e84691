// Finds commits by file and by word. It is cached in parts, and a question decodes only the few that it needs.
import { textOfPart, type Parts } from "../../platform/cache-parts.js";
import { memoize } from "../../platform/memo.js";
import type { HistoryVersion } from "../history.js";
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
