import { stampOf } from "../../platform/files.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { noteAt, readShelf, type Shelf } from "./shelf.js";

/** One entry for each file, in path order. */
export interface FileLabel {
  paths: string[];
  stamps: string[];
  /** Places in `KINDS`. */
  kinds: number[];
  /** In words; -1 for a file whose text was skipped. */
  lengths: number[];
  /** How many terms the file's name has. */
  nameLengths: number[];
}

export type FileIndex = Shelf<FileLabel>;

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

/** The index of the files as they are now. Only those that changed are read. */
export async function loadFileIndex(root: string): Promise<FileIndex> {
  const files = listProjectFiles(root).map(({ path, stat }) => ({ path, stamp: stampOf(stat) }));
  const stored = readShelf<FileLabel>(root, FILE_CACHE);
  const { paths, stamps } = stored?.label ?? {};
  if (
    stored?.size === files.length &&
    files.every(({ path, stamp }, at) => paths?.[at] === path && stamps?.[at] === stamp)
  )
    return stored;
  const { updateFileIndex } = await import("./file-update.js");
  return updateFileIndex(root, files, stored);
}
