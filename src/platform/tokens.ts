// Counts o200k tokens. gpt-tokenizer takes 200 ms to load, so the build lays its vocabulary out as a hash
// table (scripts/token-table.mjs) that is used as read. A test holds the two to the same counts.
import { readFileSync } from "node:fs";
import { packageFile } from "./build-info.js";

interface Vocabulary {
  slots: Uint32Array;
  offsets: Uint32Array;
  bytes: Uint8Array;
}

/** Merging is quadratic, so a longer run is counted in slices, with a margin for each cut. */
const LONGEST_RUN = 400;
const CUT_MARGIN = 3;

function splitter(upper: string, lower: string, letter: string, digit: string): RegExp {
  const lead = `[^\\r\\n${letter}${digit}]?`;
  const clitic = "(?:'(?:[sSdDmMtT]|[lL][lL]|[vV][eE]|[rR][eE]))?";
  const words = `${lead}[${upper}]*[${lower}]+${clitic}|${lead}[${upper}]+[${lower}]*${clitic}`;
  return new RegExp(
    `${words}|[${digit}]{1,3}| ?[^\\s${letter}${digit}]+[\\r\\n/]*|\\s*[\\r\\n]+|\\s+(?!\\S)|\\s+`,
    "gu",
  );
}

const CASELESS = "\\p{Lm}\\p{Lo}\\p{M}";
let vocabulary: Vocabulary | undefined;
let asciiSplitter: RegExp | undefined;
let unicodeSplitter: RegExp | undefined;

/** Unicode classes take milliseconds to compile, which text with only ASCII letters need not pay. */
function splitterFor(text: string): RegExp {
  if (/^[\t\n -~\u2010-\u2027\u2190-\u21ff]*$/.test(text))
    return (asciiSplitter ??= splitter("A-Z", "a-z", "A-Za-z", "0-9"));
  return (unicodeSplitter ??= splitter(`\\p{Lu}\\p{Lt}${CASELESS}`, `\\p{Ll}${CASELESS}`, "\\p{L}", "\\p{N}"));
}

function loadVocabulary(): Vocabulary {
  const { buffer, byteOffset, length } = readFileSync(packageFile("dist/o200k.bin"));
  const [slotCount = 0, tokenCount = 0] = new Uint32Array(buffer, byteOffset, 2);
  const slots = new Uint32Array(buffer, byteOffset + 8, slotCount);
  const offsets = new Uint32Array(buffer, slots.byteOffset + slots.byteLength, tokenCount + 1);
  const start = offsets.byteOffset + offsets.byteLength;
  return { slots, offsets, bytes: new Uint8Array(buffer, start, byteOffset + length - start) };
}

function rankOf({ slots, offsets, bytes }: Vocabulary, piece: Uint8Array, from: number, to: number): number {
  let hash = 0x811c9dc5;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ (piece[at] ?? 0), 0x01000193);
  for (let slot = hash & (slots.length - 1); slots[slot]; slot = (slot + 1) & (slots.length - 1)) {
    const rank = (slots[slot] ?? 0) - 1;
    const start = offsets[rank] ?? 0;
    if ((offsets[rank + 1] ?? 0) - start !== to - from) continue;
    let at = from;
    while (at < to && piece[at] === bytes[start + at - from]) at++;
    if (at === to) return rank;
  }
  return Infinity;
}

function countPiece(table: Vocabulary, piece: Uint8Array): number {
  if (rankOf(table, piece, 0, piece.length) < Infinity) return 1;
  const cuts = Array.from({ length: piece.length + 1 }, (_, at) => at);
  const pairRank = (at: number): number => {
    const end = cuts[at + 2];
    return end === undefined ? Infinity : rankOf(table, piece, cuts[at] ?? 0, end);
  };
  const ranks = cuts.map((_, at) => pairRank(at));
  for (let best = Math.min(...ranks); best < Infinity; best = Math.min(...ranks)) {
    const at = ranks.indexOf(best);
    cuts.splice(at + 1, 1);
    ranks.splice(at, 2, pairRank(at));
    if (at > 0) ranks[at - 1] = pairRank(at - 1);
  }
  return cuts.length - 1;
}

/** The vocabulary runs from the commonest pieces of text to the rarest: "run" is near 2,500, "cache" near 12,000. */
const EVERYDAY_RANKS = 9000;

/** Whether a word is among the commonest of written language, and so turns up in sentences about anything. */
export function isEverydayWord(word: string): boolean {
  const piece = Buffer.from(` ${word}`);
  return rankOf((vocabulary ??= loadVocabulary()), piece, 0, piece.length) < EVERYDAY_RANKS;
}

/** The number of o200k tokens in `text`. Counting stops early once it is past `ceiling`. */
export function countTokens(text: string, ceiling = Infinity): number {
  const table = (vocabulary ??= loadVocabulary());
  let count = 0;
  for (const [piece] of text.matchAll(splitterFor(text))) {
    const bytes = Buffer.from(piece);
    for (let at = 0; at < bytes.length; at += LONGEST_RUN) {
      count += countPiece(table, bytes.subarray(at, at + LONGEST_RUN)) + (at > 0 ? CUT_MARGIN : 0);
      if (count > ceiling) return count;
    }
  }
  return count;
}
