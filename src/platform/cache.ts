import fs from "node:fs";
import path from "node:path";
import { BUILD_ID } from "./build-info.js";
import { checksum } from "./checksum.js";
import { CmapError, systemCode } from "./errors.js";
import { makeIgnoredFolder, resolveInside } from "./files.js";

const CACHE_FOLDER = ".context/cache";

function seal(body: Uint8Array): string {
  return `${BUILD_ID} ${checksum(body)}`;
}

/** What {@link writeCacheBytes} stored, or undefined if it is absent, damaged or from another build. */
export function readCacheBytes(root: string, name: string): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(path.join(root, CACHE_FOLDER, name));
    const headerEnd = bytes.indexOf("\n");
    const body = bytes.subarray(headerEnd + 1);
    return headerEnd > 0 && bytes.toString("latin1", 0, headerEnd) === seal(body) ? body : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces a cache file whole. A full or read-only disk only costs speed, so it is no error. */
export function writeCacheBytes(root: string, name: string, body: Uint8Array): void {
  let partial: string | undefined;
  try {
    const folder = resolveInside(root, CACHE_FOLDER);
    makeIgnoredFolder(folder);
    partial = path.join(folder, `${name}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    fs.writeFileSync(partial, Buffer.concat([Buffer.from(`${seal(body)}\n`), body]));
    fs.renameSync(partial, path.join(folder, name));
  } catch (error) {
    if (!systemCode(error) && !(error instanceof CmapError)) throw error;
    if (partial && fs.existsSync(partial)) fs.rmSync(partial, { force: true });
  }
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
