// A cache that leads from a hashed term to the records that hold it. A search reads only the term's own bucket.
import { joinParts, partAt, readPartsOnDemand, writeParts, type Parts } from "../../platform/cache-parts.js";

/** Its parts are the buckets, and then the owner's notes. */
export type TermIndex<Header> = Parts<Header & { buckets: number }>;

/** A record's terms: pairs of a hash and a value. A hash may come more than once. */
export type Bag = Int32Array;

export interface Postings {
  records: number[];
  values: number[];
}

/** An entry is a hash, a record and a value. */
const ENTRY = 3;
const BUCKET_ENTRIES = 128;
const MOST_BUCKETS = 16_384;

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

/** The bytes as numbers; a copy where they are not aligned. */
export function integersOf(bytes: Uint8Array): Int32Array {
  const { buffer, byteOffset, length } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(buffer, byteOffset, length / 4);
}

export function bytesOf({ buffer, byteOffset, byteLength }: Int32Array | Float32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function noteAt(index: TermIndex<unknown>, at: number): Buffer {
  return partAt(index, index.header.buckets + at);
}

/** The records that hold the term, in no order, and its value in each. */
export function recordsWith(index: TermIndex<unknown>, hash: number): Postings {
  const entries = integersOf(partAt(index, (hash >>> 8) % index.header.buckets));
  const records: number[] = [];
  const values: number[] = [];
  for (let at = 0; at < entries.length; at += ENTRY) {
    if (entries[at] !== hash) continue;
    records.push(entries[at + 1] as number);
    values.push(entries[at + 2] as number);
  }
  return { records, values };
}

/** The records in which the term's value has any of the bits, in order. */
export function recordsFlagged(index: TermIndex<unknown>, term: string, bits: number): number[] {
  const { records, values } = recordsWith(index, hashTerm(term));
  return records.filter((_, at) => (values[at] as number) & bits).sort((a, b) => a - b);
}

export function readTermIndex<Header>(root: string, name: string): TermIndex<Header> | undefined {
  return readPartsOnDemand(root, name);
}

/** The entries of all records. A number stands for the record of `stored` that had that place. */
function entriesOf(records: (Bag | number)[], stored: TermIndex<unknown> | undefined): Int32Array {
  const old = integersOf(stored?.bytes.subarray(0, stored.starts[stored.header.buckets]) ?? Uint8Array.of());
  const fresh = records.reduce<number>((sum, bag) => (typeof bag === "number" ? sum : sum + bag.length / 2), 0);
  const entries = new Int32Array(old.length + ENTRY * fresh);
  const lastKept = records.reduce<number>((last, bag) => (typeof bag === "number" ? Math.max(last, bag) : last), 0);
  const places = new Int32Array(lastKept + 1).fill(-1);
  let end = 0;
  const put = (hash: number, record: number, value: number): void => {
    entries[end++] = hash;
    entries[end++] = record;
    entries[end++] = value;
  };
  records.forEach((bag, record) => {
    if (typeof bag === "number") places[bag] = record;
    else for (let at = 0; at < bag.length; at += 2) put(bag[at] as number, record, bag[at + 1] as number);
  });
  for (let at = 0; at < old.length; at += ENTRY) {
    const record = places[old[at + 1] as number] ?? -1;
    if (record >= 0) put(old[at] as number, record, old[at + 2] as number);
  }
  return entries.subarray(0, end);
}

function inBuckets(entries: Int32Array): Uint8Array[] {
  const buckets = Math.min(MOST_BUCKETS, 1 + Math.floor(entries.length / ENTRY / BUCKET_ENTRIES));
  const next = new Int32Array(buckets + 1);
  for (let at = 0; at < entries.length; at += ENTRY) {
    const following = (((entries[at] as number) >>> 8) % buckets) + 1;
    next[following] = (next[following] as number) + ENTRY;
  }
  for (let bucket = 1; bucket <= buckets; bucket++)
    next[bucket] = (next[bucket] as number) + (next[bucket - 1] as number);
  const sorted = new Int32Array(entries.length);
  const parts = Array.from({ length: buckets }, (_, bucket) =>
    bytesOf(sorted.subarray(next[bucket], next[bucket + 1])),
  );
  for (let at = 0; at < entries.length; at += ENTRY) {
    const bucket = ((entries[at] as number) >>> 8) % buckets;
    const to = next[bucket] as number;
    for (let field = 0; field < ENTRY; field++) sorted[to + field] = entries[at + field] as number;
    next[bucket] = to + ENTRY;
  }
  return parts;
}

export interface Contents<Header> {
  header: Header;
  /** Each record's terms, or its place in `stored` if they are as they were. */
  records: (Bag | number)[];
  notes: Uint8Array[];
  stored?: TermIndex<unknown>;
}

/** Stores the index as the cache of that name, or with no `cache` only makes it. */
export function makeTermIndex<Header>(
  { header, records, notes, stored }: Contents<Header>,
  cache?: { root: string; name: string },
): TermIndex<Header> {
  const buckets = inBuckets(entriesOf(records, stored));
  const [whole, parts] = [{ ...header, buckets: buckets.length }, [...buckets, ...notes]];
  return cache ? writeParts(cache.root, cache.name, whole, parts) : joinParts(whole, parts);
}
