import { CmapError } from "../platform/errors.js";
import { listTree, readText, resolveInside, stampOf, statOf } from "../platform/files.js";
import { finishInterruptedWrite } from "../platform/journal.js";
import { LIMITS } from "../platform/limits.js";
import { isWithin } from "../platform/paths.js";
import { hasContext, type Project } from "../platform/project.js";
import { assemble, type ParsedFile } from "./assemble.js";
import { PATHS } from "./layout.js";
import type { Context, Finding } from "./model.js";
import { DEFAULT_POLICY, type Policy } from "./policy.js";
import { readSnapshot, writeSnapshot, type Snapshot } from "./snapshot.js";

/** The canonical files, read. */
export interface Store {
  context: Context;
  /** Defaults stand in for whatever policy.yml gets wrong; {@link strictPolicy} refuses instead. */
  policy: Policy;
  /** What is amiss in files that could still be read, and in the policy. */
  findings: Finding[];
  /** Changes whenever a canonical file does: the key for anything cached from this store. */
  revision: string;
}

interface Reading {
  root: string;
  snapshot: Snapshot;
  store: Store;
}

const SINGLE_FILES: string[] = [PATHS.brief, PATHS.decisionLog, PATHS.map, PATHS.verify, PATHS.policy];
const FOLDERS = [PATHS.decisions, PATHS.modules];

/** A server reads the same store over and over, and a transaction reads it before and after its edits. */
let latest: Reading | undefined;

/** Each file's latest draft: an accept looks at the store between its edits, and most files have not changed. */
const drafted = new Map<string, { text: string; parsed: ParsedFile }>();

function isStoreFile(file: string): boolean {
  return (
    SINGLE_FILES.includes(file) || (/\/[^./][^/]*\.md$/i.test(file) && FOLDERS.some((folder) => isWithin(file, folder)))
  );
}

/** The parsers cost 25 ms to load, so a warm read never does. */
async function parse(file: string, read: () => string): Promise<ParsedFile> {
  return (await import("./parse/file.js")).parseFile(file, read);
}

async function parseDrafted(file: string, text: string): Promise<ParsedFile> {
  const known = drafted.get(file);
  if (known?.text === text) return known.parsed;
  const parsed = await parse(file, () => text);
  drafted.set(file, { text, parsed });
  return parsed;
}

function toStore(files: ParsedFile[], revision: string): Store {
  const policy = files.find((file) => file.policy)?.policy ?? DEFAULT_POLICY;
  return { context: assemble(files), policy, findings: files.flatMap((file) => file.findings), revision };
}

async function refresh(root: string): Promise<Reading> {
  await finishInterruptedWrite(root);
  const known = latest?.root === root ? latest : undefined;
  const before = known?.snapshot ?? readSnapshot(root);
  const cachedFiles = new Map(before?.files.map((file) => [file.path, file]));
  const files: Snapshot["files"] = [];
  for (const file of [...SINGLE_FILES, ...FOLDERS.flatMap((folder) => listTree(root, folder))]
    .filter(isStoreFile)
    .sort()) {
    const stat = statOf(`${root}/${file}`);
    if (!stat?.isFile()) continue;
    const stamp = stampOf(stat);
    const old = cachedFiles.get(file);
    const read = (): string => readText(resolveInside(root, file), LIMITS.document, file) ?? "";
    files.push(old?.stamp === stamp ? old : { path: file, stamp, parsed: await parse(file, read) });
  }
  const unchanged = before?.files.length === files.length && files.every((file, at) => file === before.files[at]);
  if (unchanged && known) return known;
  const snapshot = unchanged ? before : { revision: Math.random().toString(36).slice(2), files };
  if (!unchanged && files.length > 0) writeSnapshot(root, snapshot);
  const revision = files.length > 0 ? snapshot.revision : "empty";
  return (latest = {
    root,
    snapshot,
    store: toStore(
      files.map((file) => file.parsed),
      revision,
    ),
  });
}

/** Reads the canonical files, parsing only those that changed. The result is shared: do not alter it. */
export async function readStore(root: string): Promise<Store> {
  return (await refresh(root)).store;
}

/** The canonical model; empty where there is no `.context/`. Docs that cannot be read are in `problems`. */
export async function readContext(root: string): Promise<Context> {
  return (await readStore(root)).context;
}

/** The docs that cannot be read, once a reading has met any. Whoever has not read the store does not pay for it. */
export async function unreadableDocs(root: string): Promise<Finding[]> {
  return latest?.root === root && latest.store.context.problems.length > 0 ? (await readContext(root)).problems : [];
}

/** The reviewed memory as plain data: modules, facts and decisions. The caller's own copy. */
export async function readMemory({ root }: Project): Promise<Context> {
  return structuredClone(await readContext(root));
}

/** The store as it would be with `edits` (text by path; undefined removes the file). */
export async function readStoreWith(root: string, edits: Map<string, string | undefined>): Promise<Store> {
  const { snapshot, store } = await refresh(root);
  const relevant = [...edits].filter(([file]) => isStoreFile(file));
  if (relevant.length === 0) return store;
  const files = new Map(snapshot.files.map((file) => [file.path, file.parsed]));
  for (const [file, text] of relevant) {
    if (text === undefined) files.delete(file);
    else files.set(file, await parseDrafted(file, text));
  }
  const ordered = [...files.keys()].sort().flatMap((file) => files.get(file) ?? []);
  return toStore(ordered, `draft-${Math.random()}`);
}

/** The policy, for a command that acts on it: a broken policy.yml is refused, never replaced by defaults. */
export function strictPolicy(store: Store): Policy {
  const error = store.findings.find((finding) => finding.path === PATHS.policy && finding.level === "error");
  if (error) throw new CmapError(error);
  return store.policy;
}

/** Refuses to go on where cmap has not been set up. */
export function requireContext(root: string): void {
  if (hasContext(root)) return;
  const fix = "Run `cmap adopt` to draft a map from the code, or `cmap init --auto` for an empty one.";
  throw new CmapError({ code: "no-context", message: "This project has no .context/ folder yet.", fix });
}
