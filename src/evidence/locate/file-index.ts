import { noteAt, type TermIndex } from "./term-index.js";

/** One entry for each file, in path order. */
export interface FileHeader {
  /** The key of the roles that `kinds` follow. */
  roles: string;
  paths: string[];
  stamps: string[];
  /** Places in `KINDS`. */
  kinds: number[];
  /** In words; -1 for a file whose text was skipped. */
  lengths: number[];
  /** How many terms the file's name has. */
  nameLengths: number[];
}

export type FileIndex = TermIndex<FileHeader>;

export interface FileNote {
  symbols: string[];
  imports: string[];
}

export const FILE_CACHE = "locate-files.bin";

/** A term's value in a file: two counts of one byte each, and flags. */
export const TEXT_SHIFT = 0;
export const SYMBOL_SHIFT = 8;
export const IN_NAME = 1 << 16;
export const IN_FOLDER = 1 << 17;
/** The whole name of something that the file declares. */
export const DECLARED = 1 << 18;
/** The name of a file that this one imports. */
export const IMPORTED = 1 << 19;

export function noteOf(index: FileIndex, file: number): FileNote {
  const [symbols, imports] = noteAt(index, file).split("\n");
  return { symbols: symbols ? symbols.split(" ") : [], imports: imports ? imports.split(" ") : [] };
}
