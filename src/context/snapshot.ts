// The parsed store as it is cached. Most commands need every module's id and paths but the text of only a few,
// so each module's bulk is a JSON text of its own, decoded on first use.
import { readCacheBytes, writeCacheBytes } from "../platform/cache.js";
import type { ParsedFile } from "./assemble.js";
import type { ModuleDoc } from "./model.js";

export interface Snapshot {
  revision: string;
  files: { path: string; stamp: string; parsed: ParsedFile }[];
}

const CACHE_NAME = "store";
const BULK = ["keywords", "constraints", "traps", "verifyCommands", "sections"] as const;
type Bulk = Pick<ModuleDoc, (typeof BULK)[number]>;

const ENCODED = Symbol("encoded bulk");
type Cached = ModuleDoc & { [ENCODED]?: { bytes: Buffer; value?: Bulk } };

/** Shared by all modules, which keeps them one shape. Enumerable, so a copy or a JSON text of a module is whole. */
const GETTERS: PropertyDescriptorMap = Object.fromEntries(
  BULK.map((key) => {
    function get(this: Cached): unknown {
      const bulk = this[ENCODED];
      return bulk && (bulk.value ??= JSON.parse(bulk.bytes.toString()) as Bulk)[key];
    }
    return [key, { get, enumerable: true }];
  }),
);

export function readSnapshot(root: string): Snapshot | undefined {
  const body = readCacheBytes(root, CACHE_NAME);
  if (!body) return undefined;
  let start = 0;
  const nextLine = (): Buffer => body.subarray(start, (start = body.indexOf(0x0a, start) + 1));
  const snapshot = JSON.parse(nextLine().toString()) as Snapshot;
  for (const { parsed } of snapshot.files) {
    if (parsed.module)
      Object.defineProperties(parsed.module, { ...GETTERS, [ENCODED]: { value: { bytes: nextLine() } } });
  }
  return snapshot;
}

export function writeSnapshot(root: string, { revision, files }: Snapshot): void {
  const bulks: Buffer[] = [];
  const line = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);
  const slim = files.map((file) => {
    const module: Cached | undefined = file.parsed.module;
    if (!module) return file;
    bulks.push(module[ENCODED]?.bytes ?? line(Object.fromEntries(BULK.map((key) => [key, module[key]]))));
    const rest = (Object.keys(module) as (keyof ModuleDoc)[]).filter((key) => !(key in GETTERS));
    return { ...file, parsed: { ...file.parsed, module: Object.fromEntries(rest.map((key) => [key, module[key]])) } };
  });
  writeCacheBytes(root, CACHE_NAME, Buffer.concat([line({ revision, files: slim }), ...bulks]));
}
