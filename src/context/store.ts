// Reads the canonical files as they stand, and writes nothing but the cache. Most callers want read.ts.
import { docWarnings } from "../platform/errors.js";
import { isUnchanged, refreshEntries, stampFiles } from "../platform/file-cache.js";
import { listTree, readBytes, resolveInside } from "../platform/files.js";
import { LIMITS } from "../platform/limits.js";
import { Slots } from "../platform/memo.js";
import { isWithin } from "../platform/paths.js";
import { badEncoding, decodeText } from "../platform/text.js";
import { assemble, type ParsedFile } from "./assemble.js";
import { PATHS } from "./layout.js";
import type { Context, Finding } from "./model.js";
import { DEFAULT_POLICY, type Policy } from "./policy.js";
import { readSnapshot, writeSnapshot, type Snapshot } from "./snapshot.js";
import { rootsWithUnreadableDocs } from "./unreadable.js";

/** The canonical files, read. */
export interface Store {
  context: Context;
  /** Defaults stand in for whatever policy.yml gets wrong; `strictPolicy` refuses instead. */
  policy: Policy;
  /** What is amiss in files that could still be read, and in the policy. */
  findings: Finding[];
  /** Changes whenever a canonical file does: the key for anything cached from this store. */
  revision: string;
}

interface Reading {
  snapshot: Snapshot;
  store: Store;
  /** Each file's latest draft: an accept looks at the store between its edits, and most files have not changed. */
  drafted: Map<string, { text: string; parsed: ParsedFile }>;
}

const SINGLE_FILES: string[] = [PATHS.brief, PATHS.decisionLog, PATHS.map, PATHS.verify, PATHS.policy];
const FOLDERS = [PATHS.decisions, PATHS.modules];

/** A server reads the same store over and over, and a transaction reads it before and after its edits. */
const readings = new Slots<Reading>();

function isStoreFile(file: string): boolean {
  return (
    SINGLE_FILES.includes(file) || (/\/[^./][^/]*\.md$/i.test(file) && FOLDERS.some((folder) => isWithin(file, folder)))
  );
}

/** The parsers cost 25 ms to load, so a warm read never does. */
async function parse(file: string, read: () => string): Promise<ParsedFile> {
  return (await import("./parse/file.js")).parseFile(file, read);
}

function toStore(files: ParsedFile[], revision: string): Store {
  const policy = files.find((file) => file.policy)?.policy ?? DEFAULT_POLICY;
  return { context: assemble(files), policy, findings: files.flatMap((file) => file.findings), revision };
}

async function refresh(root: string): Promise<Reading> {
  const known = readings.get(root);
  const now = stampFiles(
    root,
    [...SINGLE_FILES, ...FOLDERS.flatMap((folder) => listTree(root, folder))].filter(isStoreFile).sort(),
  );
  if (known && isUnchanged(known.snapshot.files, now)) return known;
  let snapshot = known?.snapshot ?? readSnapshot(root);
  if (!snapshot || !isUnchanged(snapshot.files, now)) {
    const files = await refreshEntries(snapshot?.files ?? [], now, async ({ path, stamp }) => {
      let bytes: Buffer = Buffer.of();
      const read = (): Buffer => (bytes = readBytes(resolveInside(root, path), LIMITS.document, path) ?? bytes);
      const parsed = await parse(path, () => decodeText(read()));
      return { path, stamp, parsed: { ...parsed, badEncoding: badEncoding(bytes, path) } };
    });
    snapshot = { revision: files.length > 0 ? Math.random().toString(36).slice(2) : "empty", files };
    if (files.length > 0) writeSnapshot(root, snapshot);
  }
  const parsed = snapshot.files.map((file) => file.parsed);
  const reading: Reading = {
    snapshot,
    store: toStore(parsed, snapshot.revision),
    drafted: known?.drafted ?? new Map<never, never>(),
  };
  readings.set(root, reading);
  return reading;
}

/** For an operation that uses no doc, and so has none to warn of. */
export async function loadPolicy(root: string): Promise<Policy> {
  return (await refresh(root)).store.policy;
}

/**
 * The store as it would be with `edits` (text by path; undefined removes the file). Only files that changed are
 * parsed. The result is shared: do not alter it.
 */
export async function loadStore(root: string, edits = new Map<string, string | undefined>()): Promise<Store> {
  const { snapshot, store, drafted } = await refresh(root);
  if (docWarnings(store.context).length > 0) rootsWithUnreadableDocs.add(root);
  const relevant = [...edits].filter(([file]) => isStoreFile(file));
  if (relevant.length === 0) return store;
  const files = new Map(snapshot.files.map((file) => [file.path, file.parsed]));
  for (const [file, text] of relevant) {
    if (text === undefined) {
      files.delete(file);
      continue;
    }
    const known = drafted.get(file);
    const parsed = known?.text === text ? known.parsed : await parse(file, () => text);
    drafted.set(file, { text, parsed });
    files.set(file, parsed);
  }
  const ordered = [...files.keys()].sort().flatMap((file) => files.get(file) ?? []);
  return toStore(ordered, `draft-${Math.random()}`);
}
