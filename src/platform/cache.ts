import fs from "node:fs";
import path from "node:path";
import { BUILD_ID } from "./build-info.js";
import { CmapError, systemCode } from "./errors.js";
import { resolveInside, stampOf, statOf } from "./files.js";
import { shortHash } from "./hash.js";
import { scratchRoot } from "./stand-in.js";

const CACHE_FOLDER = ".context/cache";

/** Notices damage to a cache file. Loading node:zlib for its CRC would take longer than summing a megabyte here. */
function checksum(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wholeWords = bytes.length & ~3;
  let sum = bytes.length;
  // Each step is reversible, so a change to any one word always shows.
  for (let at = 0; at < wholeWords; at += 4)
    sum = Math.imul(((sum << 13) | (sum >>> 19)) ^ words.getInt32(at, true), 0x9e3779b1);
  for (let at = wholeWords; at < bytes.length; at++) sum = Math.imul(sum ^ words.getUint8(at), 0x9e3779b1);
  return sum >>> 0;
}

/** What {@link writeSealed} stored under the same label, or undefined if it is absent or damaged. */
export function readSealed(file: string, label: string): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const headerEnd = bytes.indexOf("\n");
    const body = bytes.subarray(headerEnd + 1);
    return headerEnd > 0 && bytes.toString("latin1", 0, headerEnd) === `${label} ${checksum(body)}` ? body : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces a cache file whole. A full or read-only disk only costs speed, so it is no error, in `prepare` either. */
export function writeSealed(label: string, prepare: () => { file: string; body: Uint8Array }): void {
  let partial: string | undefined;
  try {
    const { file, body } = prepare();
    partial = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
    fs.writeFileSync(partial, Buffer.concat([Buffer.from(`${label} ${checksum(body)}\n`), body]), { mode: 0o644 });
    fs.renameSync(partial, file);
  } catch (error) {
    if (!systemCode(error) && !(error instanceof CmapError)) throw error;
    if (partial && fs.existsSync(partial)) fs.rmSync(partial, { force: true });
  }
}

/** Makes a folder that ignores itself in git, whatever the project's own ignore files say. */
export function makeIgnoredFolder(folder: string): void {
  const marker = path.join(folder, ".gitignore");
  if (statOf(marker)?.size) return;
  fs.mkdirSync(folder, { recursive: true });
  try {
    fs.writeFileSync(marker, "*\n", { flag: "wx" });
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
    // Left empty by a kill or a full disk. A symlink is not ours to write through.
    if (fs.lstatSync(marker).isFile()) fs.writeFileSync(marker, "*\n");
  }
}

interface Home {
  /** The root whose cache folder holds them; undefined where there is none to be had. */
  host?: string;
  /** What their names start with there. */
  prefix: string;
}

/** By root, where its caches are while it is only being read. */
const lodged = new Map<string, Home>();

function homeOf(root: string): Home {
  return lodged.get(root) ?? { host: scratchRoot(root), prefix: "" };
}

/** While `work` runs, the caches of `guest` are kept among those of `host`, so that reading `guest` writes nothing there. */
export async function withCachesIn<T>(host: string, guest: string, work: () => Promise<T>): Promise<T> {
  if (lodged.has(guest)) return work();
  lodged.set(guest, { host: homeOf(host).host, prefix: `of-${shortHash(guest)}.` });
  try {
    return await work();
  } finally {
    lodged.delete(guest);
  }
}

function cacheFile(root: string, name: string): string {
  const { host = root, prefix } = homeOf(root);
  return `${host}/${CACHE_FOLDER}/${prefix}${name}`;
}

/** What {@link writeCacheBytes} stored, or undefined if it is absent, damaged or from another build. */
function readCacheBytes(root: string, name: string): Buffer | undefined {
  return readSealed(cacheFile(root, name), BUILD_ID);
}

function writeCacheBytes(root: string, name: string, body: Uint8Array): void {
  const { host, prefix } = homeOf(root);
  if (host === undefined) return;
  writeSealed(BUILD_ID, () => {
    const folder = resolveInside(host, CACHE_FOLDER);
    makeIgnoredFolder(folder);
    return { file: path.join(folder, prefix + name), body };
  });
}

export function readCache<T>(root: string, name: string): T | undefined {
  const body = readCacheBytes(root, name);
  return body && (JSON.parse(body.toString()) as T);
}

export function writeCache(root: string, name: string, value: unknown): void {
  writeCacheBytes(root, name, Buffer.from(JSON.stringify(value)));
}

/** The value stored under `name` if it was made for `key`; otherwise computes and stores it. */
export async function cached<T>(root: string, name: string, key: string, compute: () => T | Promise<T>): Promise<T> {
  const stored = readCache<{ key: string; value: T }>(root, name);
  if (stored?.key === key) return stored.value;
  const value = await compute();
  writeCache(root, name, { key, value });
  return value;
}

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
