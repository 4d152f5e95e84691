import { parentOf } from "../../platform/paths.js";
import { isFunctionWord, termsOf, tokensOf } from "../../platform/terms.js";
import {
  DECLARED,
  FILE_CACHE,
  IMPORTED,
  IN_FOLDER,
  IN_NAME,
  SYMBOL_SHIFT,
  TEXT_SHIFT,
  type FileIndex,
  type FileLabel,
} from "./file-index.js";
import { kindOf, KINDS } from "./kinds.js";
import { titleOf } from "./names.js";
import { scanFile } from "./scan.js";
import { hashPair, hashTerm, makeRecord, recordAt, writeShelf, type ShelfRecord } from "./shelf.js";

interface Entry {
  record: ShelfRecord;
  kind: number;
  length: number;
  nameLength: number;
}

function indexFile(root: string, path: string): Entry {
  const kind = kindOf(path);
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
  const length = count(text ?? "", TEXT_SHIFT, kind === "source");
  for (const symbol of symbols) count(symbol, SYMBOL_SHIFT, false);
  flag(
    symbols.flatMap((symbol) => termsOf(symbol).slice(-1)),
    DECLARED,
  );
  flag(imports.map(titleOf), IMPORTED);
  flag(
    [
      ...name.map((token) => token.term),
      ...termsOf(
        name
          .filter((token) => !token.compound)
          .map((token) => token.word)
          .join(""),
      ),
    ],
    IN_NAME,
  );
  flag(termsOf(parentOf(path)), IN_FOLDER);
  return {
    record: makeRecord(values, `${symbols.join(" ")}\n${imports.join(" ")}`),
    kind: KINDS.indexOf(kind),
    length: text === undefined ? -1 : length,
    nameLength: name.filter((token) => !token.compound).length,
  };
}

/** Reads the files whose stamps changed, and keeps the records of the rest. */
export function updateFileIndex(root: string, files: { path: string; stamp: string }[], stored?: FileIndex): FileIndex {
  const places = new Map(stored?.label.paths.map((path, at) => [path, at]));
  const entries = files.map(({ path, stamp }): Entry => {
    const at = places.get(path) ?? -1;
    if (stored?.label.stamps[at] !== stamp) return indexFile(root, path);
    const { kinds, lengths, nameLengths } = stored.label;
    return {
      record: recordAt(stored, at),
      kind: kinds[at] ?? 0,
      length: lengths[at] ?? 0,
      nameLength: nameLengths[at] ?? 0,
    };
  });
  const label: FileLabel = {
    paths: files.map((file) => file.path),
    stamps: files.map((file) => file.stamp),
    kinds: entries.map((entry) => entry.kind),
    lengths: entries.map((entry) => entry.length),
    nameLengths: entries.map((entry) => entry.nameLength),
  };
  return writeShelf(
    root,
    FILE_CACHE,
    label,
    entries.map((entry) => entry.record),
  );
}
