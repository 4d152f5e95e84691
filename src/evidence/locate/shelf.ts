// A cache of many small records, each a bag of hashed terms and a note. It is searched as it lies, with no
// parsing, and one record can be replaced without touching the others.
import { readCacheBytes, writeCacheBytes } from "../../platform/cache.js";

export interface ShelfRecord {
  /** Pairs of a term's hash and its value, in the order of the hashes. */
  bag: Int32Array;
  note: Uint8Array;
}

export interface Shelf<Label> {
  /** What holds for the whole shelf, as JSON. */
  label: Label;
  size: number;
  /** Where each record starts in `bags` and in `notes`, and where the last one ends. */
  bagStarts: Int32Array;
  noteStarts: Int32Array;
  bags: Int32Array;
  notes: Buffer;
}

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

export function makeRecord(values: Map<number, number>, note: string): ShelfRecord {
  const bag = new Int32Array(2 * values.size);
  Int32Array.from(values.keys())
    .sort()
    .forEach((hash, at) => {
      bag[2 * at] = hash;
      bag[2 * at + 1] = values.get(hash) ?? 0;
    });
  return { bag, note: Buffer.from(note) };
}

export function recordAt({ bags, bagStarts, notes, noteStarts }: Shelf<unknown>, at: number): ShelfRecord {
  return {
    bag: bags.subarray(bagStarts[at], bagStarts[at + 1]),
    note: notes.subarray(noteStarts[at], noteStarts[at + 1]),
  };
}

export function noteAt({ notes, noteStarts }: Shelf<unknown>, at: number): string {
  return notes.toString("utf8", noteStarts[at], noteStarts[at + 1]);
}

/** The records that hold the term, and its value in each. */
export function holdersOf(
  { bags, bagStarts, size }: Shelf<unknown>,
  hash: number,
): { records: number[]; values: number[] } {
  const records: number[] = [];
  const values: number[] = [];
  for (let record = 0; record < size; record++) {
    let low = (bagStarts[record] as number) >> 1;
    let high = (bagStarts[record + 1] as number) >> 1;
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
export function flaggedIn(shelf: Shelf<unknown>, term: string, bits: number): number[] {
  const { records, values } = holdersOf(shelf, hashTerm(term));
  return records.filter((_, at) => (values[at] as number) & bits);
}

function open<Label>(bytes: Buffer): Shelf<Label> {
  const size = bytes.readInt32LE(0);
  const count = bytes.readInt32LE(4);
  // A copy, because the cache's header leaves the numbers unaligned.
  const numbers = new Int32Array(count);
  bytes.copy(new Uint8Array(numbers.buffer), 0, 8);
  const noteStarts = numbers.subarray(size + 1, 2 * size + 2);
  const notes = bytes.subarray(8 + 4 * count);
  const label = JSON.parse(notes.toString("utf8", noteStarts[size])) as Label;
  return {
    label,
    size,
    bagStarts: numbers.subarray(0, size + 1),
    noteStarts,
    bags: numbers.subarray(2 * size + 2),
    notes,
  };
}

export function readShelf<Label>(root: string, name: string): Shelf<Label> | undefined {
  const bytes = readCacheBytes(root, name);
  return bytes && open(bytes);
}

export function writeShelf<Label>(root: string, name: string, label: Label, records: ShelfRecord[]): Shelf<Label> {
  const size = records.length;
  const numbers = new Int32Array(records.reduce((sum, { bag }) => sum + bag.length, 2 * size + 2));
  let [bagEnd, noteEnd] = [0, 0];
  records.forEach(({ bag, note }, at) => {
    numbers.set(bag, 2 * size + 2 + bagEnd);
    numbers[at + 1] = bagEnd += bag.length;
    numbers[size + at + 2] = noteEnd += note.length;
  });
  const header = Buffer.alloc(8);
  header.writeInt32LE(size, 0);
  header.writeInt32LE(numbers.length, 4);
  const notes = records.map((record) => record.note);
  const bytes = Buffer.concat([header, new Uint8Array(numbers.buffer), ...notes, Buffer.from(JSON.stringify(label))]);
  writeCacheBytes(root, name, bytes);
  return open(bytes);
}
