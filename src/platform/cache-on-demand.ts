// A cache of megabytes, of which a hook needs a few parts. It is checked whole once, and then read in pieces for as long
// as the file's stamp stays the same.
import fs from "node:fs";
import { cacheFile, readCache, readParts, writeCache, type Parts, type PartBytes } from "./cache.js";
import { systemCode } from "./errors.js";
import { stampOf, statOf } from "./files.js";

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

/** As {@link readParts}. */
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
