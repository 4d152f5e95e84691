import type { Language, Resolver, ProjectTree } from "../../languages/language.js";
import { aliasesOf, skipped, type FileTraits, type ModuleFacts, type Declaration } from "../../languages/model.js";
import { extractFile, languageOf } from "../../languages/registry.js";
import { refreshEntries, stampAt, type Stamped } from "../../platform/file-cache.js";
import { readSource, statOf } from "../../platform/files.js";
import { sha256 } from "../../platform/hash.js";
import { LIMITS } from "../../platform/limits.js";
import { memoize } from "../../platform/memo.js";
import { unique } from "../../platform/order.js";
import { parentOf } from "../../platform/paths.js";
import { hasSameContext, writeStored, type Row, type StoredIndex } from "./store.js";

/** A file on its way into the index. Its parts are encoded at once, since a name would keep its whole text alive. */
interface Entry extends Stamped {
  hash: string;
  traits: FileTraits;
  parts: [declarations: Buffer, module: Buffer, identifiers: Buffer];
  /** Its earlier row, where the content is the same. */
  kept?: Row;
}

const encode = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

async function readEntry(root: string, { path, stamp }: Stamped, outdated?: Entry): Promise<Entry> {
  const text = readSource(root, path);
  const isLarge = text === undefined && (statOf(`${root}/${path}`)?.size ?? 0) > LIMITS.sourceFile;
  const reason = isLarge ? "too-large" : "unreadable";
  const hash = text === undefined ? reason : sha256(text, 16);
  if (outdated?.hash === hash) return { ...outdated, stamp };
  const facts = text === undefined ? skipped(reason) : await extractFile(path, text);
  const { traits, declarations, identifiers, ...module } = facts;
  return {
    path,
    stamp,
    hash,
    traits,
    parts: [encode(declarations), encode(module), Buffer.from(identifiers.join(" "))],
  };
}

function viewOf({ parts }: Entry): NonNullable<ReturnType<ProjectTree["fileAt"]>> {
  const decoded = memoize((part: 0 | 1): unknown => JSON.parse(parts[part].toString()));
  let identifiers: Set<string> | undefined;
  return {
    get declarations() {
      return decoded(0) as Declaration[];
    },
    get imports() {
      return (decoded(1) as ModuleFacts).imports;
    },
    get exports() {
      return (decoded(1) as ModuleFacts).exports;
    },
    mentions: (name) => (identifiers ??= new Set(parts[2].toString().split(" "))).has(name),
  };
}

/** Resolves an entry's imports in place, and gives the files it needs at run time and for types alone. */
function link(entry: Entry, resolve?: Resolver): [string[], string[]] {
  const module = JSON.parse(entry.parts[1].toString()) as ModuleFacts;
  const implied = resolve?.implicitImports?.(entry.path);
  if (implied) module.imports = [...module.imports.filter((item) => !item.implicit), ...implied];
  for (const item of module.imports) {
    const found = resolve?.(entry.path, item.specifier, item);
    item.paths = Array.isArray(found) ? found : [];
    item.unresolved = found === "unresolved" || undefined;
  }
  entry.parts[1] = encode(module);
  const resolved = module.imports.filter((item) => item.paths.length > 0).length || undefined;
  const unresolved = module.imports.filter((item) => item.unresolved).length || undefined;
  entry.traits = { ...entry.traits, resolved, unresolved };
  const targets = (typeOnly: boolean): string[] =>
    unique(module.imports.flatMap((item) => (item.typeOnly === typeOnly ? item.paths : []))).sort();
  const values = targets(false);
  return [values, targets(true).filter((path) => !values.includes(path))];
}

/** Brings `before` up to date, and stores it. `files` are those of `paths` that belong in the index. */
export async function updateIndex(
  root: string,
  paths: string[],
  files: Stamped[],
  before?: StoredIndex,
): Promise<StoredIndex> {
  const earlier = [...(before?.files.values() ?? [])].map((file): Entry => {
    const { path, stamp, hash, traits, row } = file;
    return { path, stamp, hash, traits, parts: [file.part(0), file.part(1), file.part(2)], kept: row };
  });
  const entries = await refreshEntries(earlier, files, (file, outdated) => readEntry(root, file, outdated));
  const parsed = entries.filter((entry) => !entry.kept && !entry.traits.problem);
  for (const language of unique(parsed.map(({ path }) => languageOf(path)))) (await language.loadParser()).done?.();

  // An alias too can change what any import means.
  const sameMeaning =
    !!before &&
    hasSameContext(before, paths) &&
    entries.every(({ kept, path, traits }) => kept ?? !(traits.aliases ?? before.files.get(path)?.traits.aliases));
  const aliases = aliasesOf(entries);
  const configs = sameMeaning ? { ...before.configs } : {};
  const readConfig = (path: string): string | undefined => {
    configs[path] = stampAt(root, path);
    return readSource(root, path);
  };
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const fileAt = memoize((path: string) => (byPath.has(path) ? viewOf(byPath.get(path) as Entry) : undefined));
  // A file may use its neighbours with no import, so what they declare can change its links.
  const unsettled = new Set(entries.flatMap(({ kept, path }) => (kept ? [] : parentOf(path))));
  const isSettled = ({ path, parts }: Entry): boolean =>
    !unsettled.has(parentOf(path)) || !parts[1].includes('"implicit"');
  const resolvers = new Map<Language, Resolver | undefined>();
  for (const language of unique(entries.map(({ path }) => languageOf(path))))
    resolvers.set(language, await language.loadResolver?.({ root, paths, aliases, readConfig, fileAt }));
  const positions = new Map(paths.map((path, at) => [path, at]));
  const position = (path: string): number => positions.get(path) ?? 0;
  const rows = entries.map((entry): Row => {
    const [values = [], types = []] =
      sameMeaning && entry.kept && isSettled(entry)
        ? [entry.kept[4], entry.kept[5]]
        : link(entry, resolvers.get(languageOf(entry.path))).map((targets) => targets.map(position));
    return [position(entry.path), entry.stamp, entry.hash, entry.traits, values, types];
  });
  const fingerprint = sha256(JSON.stringify([configs, paths, entries.map((entry) => entry.hash)]), 16);
  const parts = entries.flatMap((entry) => entry.parts);
  return writeStored(root, { fingerprint, configs, paths, rows }, parts);
}
