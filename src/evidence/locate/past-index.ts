import type { HistoryVersion } from "../history.js";
import { integersOf, noteAt, type TermIndex } from "./term-index.js";

export interface PastHeader {
  version: HistoryVersion;
  roles: string;
  note?: string;
  commits: number;
  paths: string[];
  /** For each path, its weighted count of commits: lately, and over the long run. */
  recent: number[];
  steady: number[];
}

/** A record is a commit, newest first. */
export type PastIndex = TermIndex<PastHeader>;

export const PAST_CACHE = "locate-past.bin";

/** A term's value in a commit. */
export const IN_SUBJECT = 1;
export const IN_BODY = 2;

/** A number for each commit. One that can stand for no task has no files and no share. */
export interface Commits {
  /** Where its files start in `files`, and where the last one's end. */
  starts: Int32Array;
  /** Places in the header's `paths`. */
  files: Int32Array;
  /** In thousandths, how much it says of each of its files. */
  shares: Int32Array;
  ages: Int32Array;
  /** In terms. */
  subjectLengths: Int32Array;
  lengths: Int32Array;
}

/** The index's notes, in order. One more follows, which only an update reads. */
export const COLUMNS = ["starts", "files", "shares", "ages", "subjectLengths", "lengths"] as const;

export function commitsIn(past: PastIndex): Commits {
  return Object.fromEntries(COLUMNS.map((name, at) => [name, integersOf(noteAt(past, at))])) as unknown as Commits;
}
