import { hashPair, hashTerm, noteAt, type TermIndex } from "./term-index.js";

/** One entry for each file, in path order. */
export interface FileHeader {
  /** The key of the roles that `kinds` follow. */
  roles: string;
  /** What the package at the project's root is called. */
  names: string[];
  paths: string[];
  stamps: string[];
  /** Places in `KINDS`. */
  kinds: number[];
  /** In words; -1 for a file whose text was skipped. */
  lengths: number[];
  /** How many terms the file's name has. */
  nameLengths: number[];
  /** How many sections it has. */
  sections: number[];
}

export type FileIndex = TermIndex<FileHeader> & { size: number };

/** A declaration that is worth opening by itself. Its text is its lines, less those of the sections inside it. */
export interface Section {
  name: string;
  /** The name of the section that holds it, or none. */
  holder: string;
  kind: "function" | "class" | "variable";
  line: number;
  endLine: number;
}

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

/** A term's value in a section: a count, two flags, the section's length in quarters of a doubling, and its place. */
export const SECTION_COUNT = 63;
export const IN_SECTION_NAME = 1 << 6;
export const IN_HOLDER_NAME = 1 << 7;
export const SECTION_LENGTH_SHIFT = 8;
export const SECTION_SHIFT = 14;

/** The key of a term's entries for sections, of which a file may have many. */
export function sectionKey(hash: number): number {
  return hashPair(hash, 0x5ec7104);
}

/** The key of a declared name, letter for letter. Its value is one of `DECLARES`. */
export function nameKey(name: string): number {
  return hashTerm(`=${name}`);
}

export const DECLARES = { variable: 1, method: 2, function: 4, class: 8 };

/** The keys of every three words in a row, by which a message is found among string literals. */
export function phraseKeys(text: string): number[] {
  const words = (text.toLowerCase().match(/[a-z_]{2,}/g) ?? []).map(hashTerm);
  return words.slice(2).map((third, at) => hashPair(hashPair(words[at] as number, words[at + 1] as number), third));
}

export function encodeNote({ symbols, imports }: FileNote, sections: Section[]): Buffer {
  const rows = sections.map(({ name, holder, kind, line, endLine }) => [name, holder, kind, line, endLine].join(" "));
  return Buffer.from([symbols.join(" "), imports.join(" "), ...rows].join("\n"));
}

export function noteOf(index: FileIndex, file: number): FileNote {
  const [symbols, imports] = noteAt(index, file).toString().split("\n", 2);
  return { symbols: symbols ? symbols.split(" ") : [], imports: imports ? imports.split(" ") : [] };
}

export function sectionsOf(index: FileIndex, file: number): Section[] {
  const rows = noteAt(index, file).toString().split("\n").slice(2);
  return rows.map((row) => {
    const [name = "", holder = "", kind, line, endLine] = row.split(" ");
    return { name, holder, kind: kind as Section["kind"], line: Number(line), endLine: Number(endLine) };
  });
}
