// Large caches, of which a command decodes only the parts that it needs.
import fs from "node:fs";
import { cacheFile, readCache, readCacheBytes, writeCache, writeCacheBytes } from "./cache.js";
import { systemCode } from "./errors.js";
import { stampOf, statOf } from "./files.js";

/** What parts need of a Buffer, so that an open file can stand in for one. */
interface PartBytes {
  subarray(from?: number, to?: number): Buffer;
  toString(encoding: "utf8", from?: number, to?: number): string;
}

/** A cache of many parts, which are decoded only when they are needed. */
export interface Parts<Header> {
  header: Header;
  /** Where each part starts in `bytes`, and where the last one ends. */
  starts: number[];
  bytes: PartBytes;
}

export function partAt({ bytes, starts }: Parts<unknown>, at: number): Buffer {
  return bytes.subarray(starts[at], starts[at + 1]);
}

export function textOfPart({ bytes, starts }: Parts<unknown>, at: number): string {
  return bytes.toString("utf8", starts[at], starts[at + 1]);
}

export function readParts<Header>(root: string, name: string): Parts<Header> | undefined {
  const body = readCacheBytes(root, name);
  const end = body?.indexOf("\n") ?? 0;
  return body && { ...(JSON.parse(body.toString("utf8", 0, end)) as Parts<Header>), bytes: body.subarray(end + 1) };
}

export function joinParts<Header>(header: Header, parts: Uint8Array[]): Parts<Header> {
  let end = 0;
  return { header, starts: [0, ...parts.map((part) => (end += part.length))], bytes: Buffer.concat(parts) };
}

export function writeParts<Header>(root: string, name: string, header: Header, parts: Uint8Array[]): Parts<Header> {
  const joined = joinParts(header, parts);
  const head = Buffer.from(`${JSON.stringify({ header, starts: joined.starts })}\n`);
  writeCacheBytes(root, name, Buffer.concat([head, joined.bytes.subarray()]));
  return joined;
}

interface Checked {
  stamp: string;
  /** Where the header's JSON and the parts start in the file. */
  headerAt: number;
  partsAt: number;
}

/** Anything smaller is read whole in about a millisecond. */
const LARGE = 512 * 1024;
/** Longer than the line that seals a cache file. */
const SEAL_BYTES = 256;

const openFiles = new FinalizationRegistry<number>((descriptor) => fs.closeSync(descriptor));

function readAt(descriptor: number, from: number, to: number): Buffer {
  const bytes = Buffer.allocUnsafe(to - from);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, from));
}

/** The file stays open, so its parts stay whole when another process replaces it. */
function openChecked<Header>(file: string, { stamp, headerAt, partsAt }: Checked): Parts<Header> | undefined {
  const descriptor = fs.openSync(file, "r");
  if (stampOf(fs.fstatSync(descriptor)) !== stamp) return void fs.closeSync(descriptor);
  const subarray = (from = 0, to = from): Buffer => readAt(descriptor, partsAt + from, partsAt + to);
  const bytes: PartBytes = { subarray, toString: (encoding, from, to) => subarray(from, to).toString(encoding) };
  openFiles.register(bytes, descriptor);
  return { ...(JSON.parse(readAt(descriptor, headerAt, partsAt).toString()) as Parts<Header>), bytes };
}

function headerStartOf(file: string): number {
  const descriptor = fs.openSync(file, "r");
  try {
    return readAt(descriptor, 0, SEAL_BYTES).indexOf("\n") + 1;
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * As {@link readParts}, for a cache of megabytes of which a hook needs a few parts. It is checked whole once, and then
 * read in pieces for as long as the file's stamp stays the same.
 */
export function readPartsOnDemand<Header>(root: string, name: string): Parts<Header> | undefined {
  const file = cacheFile(root, name);
  try {
    const stat = statOf(file);
    // Windows cannot replace a file that a server holds open.
    if (!stat || stat.size < LARGE || process.platform === "win32") return readParts(root, name);
    const checked = readCache<Checked>(root, `${name}.checked`);
    const opened = checked && openChecked<Header>(file, checked);
    if (opened) return opened;
    const parts = readParts<Header>(root, name);
    const partsAt = stat.size - (parts?.starts.at(-1) ?? 0);
    if (parts) writeCache(root, `${name}.checked`, { stamp: stampOf(stat), headerAt: headerStartOf(file), partsAt });
    return parts;
  } catch (error) {
    if (systemCode(error) || error instanceof SyntaxError) return undefined;
    throw error;
  }
}
