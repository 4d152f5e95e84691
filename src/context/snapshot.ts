// The parsed store as it is cached. Most commands need every module's id and paths but the text of only a few,
// so the bulk of each module, and of BRIEF.md, is a JSON text of its own, decoded on first use.
import { partAt, readPartsOnDemand, writeParts } from "../platform/cache-parts.js";
import type { ParsedFile } from "./assemble.js";

export interface Snapshot {
  revision: string;
  files: { path: string; stamp: string; parsed: ParsedFile }[];
}

const CACHE_NAME = "store";
const BULK = {
  module: ["keywords", "constraints", "traps", "verifyCommands", "sections"],
  facts: ["constraints", "traps"],
};
const ENCODED = Symbol("encoded bulk");

type Holder = Record<string, unknown> & { [ENCODED]?: { read: () => Buffer; value?: Record<string, unknown> } };

/** Enumerable, so that a copy or a JSON text of the holder is whole. */
function gettersOf(keys: string[]): PropertyDescriptorMap {
  return Object.fromEntries(
    keys.map((key) => {
      function get(this: Holder): unknown {
        const bulk = this[ENCODED];
        return bulk && (bulk.value ??= JSON.parse(bulk.read().toString()) as Holder)[key];
      }
      return [key, { get, enumerable: true }];
    }),
  );
}

/** Shared by all modules, which keeps them one shape. */
const GETTERS = { module: gettersOf(BULK.module), facts: gettersOf(BULK.facts) };

function bulkyPartOf(parsed: ParsedFile): keyof typeof BULK | undefined {
  return parsed.module ? "module" : parsed.facts && "facts";
}

export function readSnapshot(root: string): Snapshot | undefined {
  const stored = readPartsOnDemand<Snapshot>(root, CACHE_NAME);
  let at = 0;
  for (const { parsed } of stored?.header.files ?? []) {
    const part = bulkyPartOf(parsed);
    if (!part || !stored) continue;
    const own = at++;
    Object.defineProperties(parsed[part], {
      ...GETTERS[part],
      [ENCODED]: { value: { read: () => partAt(stored, own) } },
    });
  }
  return stored?.header;
}

export function writeSnapshot(root: string, { revision, files }: Snapshot): void {
  const bulks: Buffer[] = [];
  const slim = files.map((file) => {
    const part = bulkyPartOf(file.parsed);
    if (!part) return file;
    const holder = file.parsed[part] as Holder;
    const only = (keys: string[]): Holder => Object.fromEntries(keys.map((key) => [key, holder[key]]));
    bulks.push(holder[ENCODED]?.read() ?? Buffer.from(JSON.stringify(only(BULK[part]))));
    const rest = only(Object.keys(holder).filter((key) => !BULK[part].includes(key)));
    return { ...file, parsed: { ...file.parsed, [part]: rest } };
  });
  writeParts(root, CACHE_NAME, { revision, files: slim }, bulks);
}
