// The parsed store as it is cached. Most commands need every module's id and paths but the text of only a few,
// so each module's bulk is a JSON text of its own, decoded on first use.
import { partAt, readParts, writeParts } from "../platform/cache.js";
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
  const stored = readParts<Snapshot>(root, CACHE_NAME);
  stored?.header.files
    .flatMap(({ parsed }) => parsed.module ?? [])
    .forEach((module, at) =>
      Object.defineProperties(module, { ...GETTERS, [ENCODED]: { value: { bytes: partAt(stored, at) } } }),
    );
  return stored?.header;
}

export function writeSnapshot(root: string, { revision, files }: Snapshot): void {
  const bulks: Buffer[] = [];
  const slim = files.map((file) => {
    const module: Cached | undefined = file.parsed.module;
    if (!module) return file;
    bulks.push(
      module[ENCODED]?.bytes ?? Buffer.from(JSON.stringify(Object.fromEntries(BULK.map((key) => [key, module[key]])))),
    );
    const rest = (Object.keys(module) as (keyof ModuleDoc)[]).filter((key) => !(key in GETTERS));
    return { ...file, parsed: { ...file.parsed, module: Object.fromEntries(rest.map((key) => [key, module[key]])) } };
  });
  writeParts(root, CACHE_NAME, { revision, files: slim }, bulks);
}
