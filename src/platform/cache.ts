import fs from "node:fs";
import path from "node:path";
import { BUILD_ID } from "./build-info.js";
import { CmapError, systemCode } from "./errors.js";
import { resolveInside, statOf } from "./files.js";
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

export function cacheFile(root: string, name: string): string {
  const { host = root, prefix } = homeOf(root);
  return `${host}/${CACHE_FOLDER}/${prefix}${name}`;
}

/** What {@link writeCacheBytes} stored, or undefined if it is absent, damaged or from another build. */
export function readCacheBytes(root: string, name: string): Buffer | undefined {
  return readSealed(cacheFile(root, name), BUILD_ID);
}

export function writeCacheBytes(root: string, name: string, body: Uint8Array): void {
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
