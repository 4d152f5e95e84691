import type { Roles } from "../../languages/roles.js";
import { refreshEntries, type Stamped } from "../../platform/file-cache.js";
import { parentOf } from "../../platform/paths.js";
import { isFunctionWord, termsOf, tokensOf } from "../../platform/terms.js";
import { DECLARED, FILE_CACHE, IMPORTED, IN_FOLDER, IN_NAME, SYMBOL_SHIFT, TEXT_SHIFT } from "./file-index.js";
import type { FileHeader, FileIndex } from "./file-index.js";
import { kindOf, KINDS } from "./kinds.js";
import { titleOf } from "./names.js";
import { scanFile } from "./scan.js";
import { hashPair, hashTerm, makeRecord, recordAt, writeTermIndex, type TermRecord } from "./term-index.js";

interface Entry extends Stamped {
  record: TermRecord;
  kind: number;
  length: number;
  nameLength: number;
}

function indexFile(root: string, { roleOf }: Roles, { path, stamp }: Stamped): Entry {
  const kind = kindOf(roleOf(path), path);
  const { text, symbols, imports } = scanFile(root, path);
  const values = new Map<number, number>();

  function add(hash: number, shift: number): void {
    const value = values.get(hash) ?? 0;
    if (((value >> shift) & 255) < 255) values.set(hash, value + (1 << shift));
  }
  function count(text: string, shift: number, pairs: boolean): number {
    let previous: number | undefined;
    const tokens = tokensOf(text);
    for (const { term, compound } of tokens) {
      if (isFunctionWord(term)) continue;
      const hash = hashTerm(term);
      add(hash, shift);
      if (!pairs || compound) continue;
      if (previous !== undefined) add(hashPair(previous, hash), shift);
      previous = hash;
    }
    return tokens.length;
  }
  function flag(terms: string[], bit: number): void {
    for (const hash of terms.map(hashTerm)) values.set(hash, (values.get(hash) ?? 0) | bit);
  }

  const name = tokensOf(titleOf(path));
  const nameWords = name.filter((token) => !token.compound).map((token) => token.word);
  const wholeNames = symbols.flatMap((symbol) => termsOf(symbol).slice(-1));
  const length = count(text ?? "", TEXT_SHIFT, kind === "source");
  for (const symbol of symbols) count(symbol, SYMBOL_SHIFT, false);
  flag(wholeNames, DECLARED);
  flag(imports.map(titleOf), IMPORTED);
  flag([...name.map((token) => token.term), ...termsOf(nameWords.join(""))], IN_NAME);
  flag(termsOf(parentOf(path)), IN_FOLDER);
  return {
    path,
    stamp,
    record: makeRecord(values, `${symbols.join(" ")}\n${imports.join(" ")}`),
    kind: KINDS.indexOf(kind),
    length: text === undefined ? -1 : length,
    nameLength: nameWords.length,
  };
}

function entriesOf(stored: FileIndex): Entry[] {
  const { paths, stamps, kinds, lengths, nameLengths } = stored.header;
  return paths.map((path, at) => ({
    path,
    stamp: stamps[at] ?? "",
    record: recordAt(stored, at),
    kind: kinds[at] ?? 0,
    length: lengths[at] ?? 0,
    nameLength: nameLengths[at] ?? 0,
  }));
}

/** Reads the files whose stamps changed, and keeps the records of the rest. */
export async function updateFileIndex(
  root: string,
  roles: Roles,
  files: Stamped[],
  stored?: FileIndex,
): Promise<FileIndex> {
  const entries = await refreshEntries(stored ? entriesOf(stored) : [], files, (file) => indexFile(root, roles, file));
  const header: FileHeader = {
    roles: roles.key,
    paths: files.map((file) => file.path),
    stamps: files.map((file) => file.stamp),
    kinds: entries.map((entry) => entry.kind),
    lengths: entries.map((entry) => entry.length),
    nameLengths: entries.map((entry) => entry.nameLength),
  };
  const records = entries.map((entry) => entry.record);
  return writeTermIndex(root, FILE_CACHE, header, records);
}
