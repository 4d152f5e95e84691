// What the index keeps of one file.
import { parentOf } from "../../platform/paths.js";
import { isFunctionWord, termsOf, tokensOf } from "../../platform/terms.js";
import { DECLARED, DECLARES, IMPORTED, IN_FOLDER, IN_NAME, SYMBOL_SHIFT, TEXT_SHIFT } from "./file-index.js";
import { IN_HOLDER_NAME, IN_SECTION_NAME, SECTION_COUNT, SECTION_LENGTH_SHIFT, SECTION_SHIFT } from "./file-index.js";
import { encodeNote, nameKey, phraseKeys, sectionKey, type Section } from "./file-index.js";
import type { Kind } from "./kinds.js";
import { titleOf } from "./names.js";
import type { Scan } from "./scan.js";
import { sectionsAmong, textsOf } from "./sections.js";
import { hashPair, hashTerm, type Bag } from "./term-index.js";

export interface FileTerms {
  bag: Bag;
  note: Uint8Array;
  length: number;
  nameLength: number;
  sections: number;
}

type Values = Map<number, number>;

const LITERAL = /"[^"\n]{12,}"|'[^'\n]{12,}'|`[^`\n]{12,}`/g;

function flag(values: Values, hashes: number[], bit: number): void {
  for (const hash of hashes) values.set(hash, (values.get(hash) ?? 0) | bit);
}

/** Gives the text's length in words. */
function count(values: Values, text: string, { shift = TEXT_SHIFT, most = 255, pairs = false }): number {
  function add(hash: number): void {
    const value = values.get(hash) ?? 0;
    if (((value >> shift) & most) < most) values.set(hash, value + (1 << shift));
  }
  let previous: number | undefined;
  const tokens = tokensOf(text);
  for (const { term, compound } of tokens) {
    if (isFunctionWord(term)) continue;
    const hash = hashTerm(term);
    add(hash);
    if (!pairs || compound) continue;
    if (previous !== undefined) add(hashPair(previous, hash));
    previous = hash;
  }
  return tokens.length;
}

const hashesOf = (text: string): number[] => termsOf(text).map(hashTerm);

function sectionEntries(sections: Section[], text: string): number[] {
  const entries: number[] = [];
  textsOf(sections, text).forEach((own, at) => {
    const { name, holder } = sections[at] as Section;
    const values: Values = new Map();
    const length = Math.min(63, Math.round(4 * Math.log2(1 + count(values, own, { most: SECTION_COUNT }))));
    flag(values, hashesOf(name), IN_SECTION_NAME);
    flag(values, hashesOf(holder), IN_HOLDER_NAME);
    const place = (at << SECTION_SHIFT) | (length << SECTION_LENGTH_SHIFT);
    values.forEach((value, hash) => entries.push(sectionKey(hash), place | value));
  });
  return entries;
}

export function termsOfFile(path: string, scan: Scan, kind: Kind): FileTerms {
  const { text = "", declarations, symbols, imports } = scan;
  const isProduct = kind === "source";
  const values: Values = new Map();
  const name = tokensOf(titleOf(path));
  const nameWords = name.filter((token) => !token.compound).map((token) => token.word);
  const length = count(values, text, { pairs: isProduct });
  for (const symbol of symbols) count(values, symbol, { shift: SYMBOL_SHIFT });
  flag(
    values,
    symbols.flatMap((symbol) => hashesOf(symbol).slice(-1)),
    DECLARED,
  );
  flag(values, imports.map(titleOf).map(hashTerm), IMPORTED);
  flag(values, [...name.map(({ term }) => hashTerm(term)), ...hashesOf(nameWords.join(""))], IN_NAME);
  flag(values, hashesOf(parentOf(path)), IN_FOLDER);
  for (const { name: declared, kind: sort, container } of declarations) {
    const callable = container ? DECLARES.method : DECLARES.function;
    flag(
      values,
      [nameKey(declared)],
      sort === "class" ? DECLARES.class : sort === "function" ? callable : DECLARES.variable,
    );
  }
  if (isProduct) flag(values, (text.match(LITERAL) ?? []).flatMap(phraseKeys), 1);

  const sections = sectionsAmong(declarations);
  const entries = isProduct ? sectionEntries(sections, text) : [];
  values.forEach((value, hash) => entries.push(hash, value));
  return {
    bag: Int32Array.from(entries),
    note: encodeNote(scan, sections),
    length: scan.text === undefined ? -1 : length,
    nameLength: nameWords.length,
    sections: sections.length,
  };
}
