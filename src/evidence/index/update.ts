import fs from "node:fs";
import { systemCode } from "../../platform/errors.js";
import { stampOf } from "../../platform/files.js";
import { sha256 } from "../../platform/hash.js";
import { LIMITS } from "../../platform/limits.js";
import type { ProjectFile } from "../../platform/list-files.js";
import { unique } from "../../platform/order.js";
import { decodeText } from "../../platform/text.js";
import { createResolver, type Resolver } from "../resolve/resolver.js";
import { Tree } from "../resolve/tree.js";
import { isIndexable, type FileProblem, type FileTraits, type ModuleFacts } from "./model.js";
import { configStamp, hasSameConfigs, writeStored, type Row, type StoredFile, type StoredIndex } from "./store.js";

/** A file on its way into the index. Its parts are encoded at once, since a name would keep its whole text alive. */
interface Entry {
  path: string;
  stamp: string;
  hash: string;
  traits: FileTraits;
  parts: [declarations: Buffer, module: Buffer, identifiers: Buffer];
  /** Its earlier record, where the content is the same. */
  kept?: StoredFile;
}

const encode = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

function keep(kept: StoredFile, stamp: string): Entry {
  const { path, hash, traits } = kept;
  return { path, stamp, hash, traits, parts: [kept.part(0), kept.part(1), kept.part(2)], kept };
}

function skip(path: string, stamp: string, reason: FileProblem["reason"]): Entry {
  const module: ModuleFacts = { imports: [], exports: [], endpoints: [] };
  return {
    path,
    stamp,
    hash: reason,
    traits: { problem: { reason } },
    parts: [encode([]), encode(module), Buffer.of()],
  };
}

function isMinified(path: string, text: string): boolean {
  if (/\.min\.[cm]?js$/.test(path)) return true;
  return /\.[cm]?js$/.test(path) && text.length > 10_000 && text.length / text.split("\n").length > 500;
}

async function readEntry(root: string, { path, stat }: ProjectFile, before?: StoredFile): Promise<Entry> {
  const stamp = stampOf(stat);
  if (before?.stamp === stamp) return keep(before, stamp);
  if (stat.size > LIMITS.sourceFile) return skip(path, stamp, "too-large");
  try {
    const bytes = fs.readFileSync(`${root}/${path}`);
    const hash = sha256(bytes, 16);
    if (before?.hash === hash) return keep(before, stamp);
    const text = decodeText(bytes);
    if (text.slice(0, 1000).includes("\0")) return skip(path, stamp, "binary");
    if (isMinified(path, text)) return skip(path, stamp, "minified");
    const { extractFacts } = await import("../syntax/extract.js");
    const { traits, declarations, module, identifiers } = extractFacts(path, text);
    const parts: Entry["parts"] = [encode(declarations), encode(module), Buffer.from(identifiers.join(" "))];
    return { path, stamp, hash, traits, parts };
  } catch (error) {
    if (error instanceof RangeError) return skip(path, stamp, "too-deep");
    if (systemCode(error)) return skip(path, stamp, "unreadable");
    throw error;
  }
}

/** Resolves an entry's imports in place, and gives the files it needs at run time and for types alone. */
function link(entry: Entry, resolve: Resolver): [string[], string[]] {
  const module = JSON.parse(entry.parts[1].toString()) as ModuleFacts;
  for (const item of module.imports) {
    const { path, unresolved } = resolve(entry.path, item.specifier);
    Object.assign(item, { path, unresolved });
  }
  entry.parts[1] = encode(module);
  const count = (key: "path" | "unresolved"): number | undefined =>
    module.imports.filter((item) => item[key]).length || undefined;
  entry.traits = { ...entry.traits, resolved: count("path"), unresolved: count("unresolved") };
  const targets = (typeOnly: boolean): string[] =>
    unique(module.imports.flatMap((item) => (item.path && item.typeOnly === typeOnly ? [item.path] : []))).sort();
  const values = targets(false);
  return [values, targets(true).filter((path) => !values.includes(path))];
}

/** Brings `before` up to date with the listed files, and stores it. */
export async function updateIndex(root: string, listed: ProjectFile[], before?: StoredIndex): Promise<StoredIndex> {
  const paths = listed.map((file) => file.path);
  const entries: Entry[] = [];
  for (const file of listed) {
    if (isIndexable(file.path)) entries.push(await readEntry(root, file, before?.files.get(file.path)));
  }
  if (entries.some((entry) => !entry.kept && !entry.traits.problem)) {
    (await import("../syntax/compiler.js")).keepCompiled("parser");
  }

  // A new file, config or alias can change what any import means.
  const sameMeaning =
    !!before &&
    hasSameConfigs(before) &&
    before.paths.join("\0") === paths.join("\0") &&
    entries.every(({ kept, path, traits }) => kept ?? !(traits.aliases ?? before.files.get(path)?.traits.aliases));
  const aliases = new Map(entries.flatMap(({ path, traits }) => (traits.aliases ? [[path, traits.aliases]] : [])));
  const configs = sameMeaning ? { ...before.configs } : {};
  const tree = new Tree(root, paths, (config) => (configs[config] = configStamp(root, config)));
  const resolve = createResolver(tree, aliases);
  const positions = new Map(paths.map((path, at) => [path, at]));
  const position = (path: string): number => positions.get(path) ?? 0;
  const rows = entries.map((entry): Row => {
    const [values = [], types = []] =
      sameMeaning && entry.kept
        ? [entry.kept.row[4], entry.kept.row[5]]
        : link(entry, resolve).map((targets) => targets.map(position));
    const { path, stamp, hash, traits, parts } = entry;
    return [position(path), stamp, hash, traits, values, types, [parts[0].length, parts[1].length, parts[2].length]];
  });
  const fingerprint = sha256(JSON.stringify([configs, paths, entries.map((entry) => entry.hash)]), 16);
  const parts = entries.flatMap((entry) => entry.parts);
  return writeStored(root, { fingerprint, configs, paths, rows }, parts);
}
