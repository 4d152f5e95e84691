// A cache of many small records, each a bag of hashed terms and a note. It is searched as it lies, with no
// parsing, and one record can be replaced without touching the others.
import { partAt, readParts, textOfPart, writeParts, type Parts } from "../../platform/cache.js";

export interface TermRecord {
  /** Pairs of a term's hash and its value, in the order of the hashes. */
  bag: Uint8Array;
  note: Uint8Array;
}

/** Its parts are every record's bag, and then every record's note. */
export interface TermIndex<Header> extends Parts<Header> {
  size: number;
  /** The bags as numbers. A copy, because the header leaves them unaligned. */
  bags: Int32Array;
}

const PAIR_BYTES = 8;

/** FNV-1a. Among a project's words a collision is rare, and costs one stray match. */
export function hashTerm(term: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}

/** The hash of two terms side by side. */
export function hashPair(first: number, second: number): number {
  return Math.imul(first, 0x9e3779b1) ^ second;
}

export function makeRecord(values: Map<number, number>, note: string): TermRecord {
  const bag = new Int32Array(2 * values.size);
  Int32Array.from(values.keys())
    .sort()
    .forEach((hash, at) => {
      bag[2 * at] = hash;
      bag[2 * at + 1] = values.get(hash) ?? 0;
    });
  return { bag: new Uint8Array(bag.buffer), note: Buffer.from(note) };
}

export function recordAt(index: TermIndex<unknown>, at: number): TermRecord {
  return { bag: partAt(index, at), note: partAt(index, index.size + at) };
}

export function noteAt(index: TermIndex<unknown>, at: number): string {
  return textOfPart(index, index.size + at);
}

export function termCountAt({ starts }: TermIndex<unknown>, at: number): number {
  return ((starts[at + 1] as number) - (starts[at] as number)) / PAIR_BYTES;
}

/** The records that hold the term, and its value in each. */
export function recordsWith(
  { bags, starts, size }: TermIndex<unknown>,
  hash: number,
): { records: number[]; values: number[] } {
  const records: number[] = [];
  const values: number[] = [];
  for (let record = 0; record < size; record++) {
    let low = ((starts[record] as number) / PAIR_BYTES) | 0;
    let high = ((starts[record + 1] as number) / PAIR_BYTES) | 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      const held = bags[2 * middle] as number;
      if (held < hash) low = middle + 1;
      else if (held > hash) high = middle;
      else {
        records.push(record);
        values.push(bags[2 * middle + 1] as number);
        break;
      }
    }
  }
  return { records, values };
}

/** The records in which the term's value has any of the bits. */
export function recordsFlagged(index: TermIndex<unknown>, term: string, bits: number): number[] {
  const { records, values } = recordsWith(index, hashTerm(term));
  return records.filter((_, at) => (values[at] as number) & bits);
}

function open<Header>(parts: Parts<Header>): TermIndex<Header> {
  const size = (parts.starts.length - 1) / 2;
  const bags = new Uint8Array(parts.bytes.subarray(0, parts.starts[size]));
  return { ...parts, size, bags: new Int32Array(bags.buffer) };
}

export function readTermIndex<Header>(root: string, name: string): TermIndex<Header> | undefined {
  const parts = readParts<Header>(root, name);
  return parts && open(parts);
}

export function writeTermIndex<Header>(
  root: string,
  name: string,
  header: Header,
  records: TermRecord[],
): TermIndex<Header> {
  return open(writeParts(root, name, header, [...records.map(({ bag }) => bag), ...records.map(({ note }) => note)]));
}
