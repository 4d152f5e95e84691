// generated/freshness.json, as cmap 0.2 has it: a local picture of each module's files. Its times are never compared.
import * as z from "zod/mini";
import { PATHS } from "../context/layout.js";
import type { ModuleDoc } from "../context/model.js";
import { requireContext } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { readInbox } from "../inbox/read.js";
import { isComparable } from "../languages/versions.js";
import { unlessRefused } from "../platform/errors.js";
import { readBytes, statOf } from "../platform/files.js";
import { sha256 } from "../platform/hash.js";
import { jsonText, parseJson } from "../platform/json.js";
import { unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { decodeText } from "../platform/text.js";
import { validate } from "../platform/validate.js";
import { openRepository, type Repository } from "./repository.js";

export const SNAPSHOT = `${PATHS.generated}/freshness.json`;

const text = z.optional(z.nullable(z.string()));
const FILE = z.looseObject({ hash: text, fingerprint: text });
const MODULE = z.looseObject({
  semanticHash: text,
  docHash: text,
  reviewState: text,
  lastSemanticReviewedAt: text,
  reviewEvidence: text,
  ownedFiles: z.optional(z.record(z.string(), FILE)),
});
const SCHEMA = z.looseObject({ updatedAt: text, modules: z.record(z.string(), MODULE) });

export type Snapshot = z.infer<typeof SCHEMA>;
type Entry = z.infer<typeof MODULE>;

export interface ModuleDiff {
  id: string;
  /** The snapshot does not have this module. */
  isNew: boolean;
  docChanged: boolean;
  changed: string[];
  added: string[];
  removed: string[];
}

export function readSnapshot(draft: Draft): Snapshot | undefined {
  const fix = "Take a new one: cmap freshness snapshot";
  const json = draft.read(SNAPSHOT, Infinity);
  if (json === undefined) return undefined;
  return validate(SCHEMA, parseJson(json, { path: SNAPSHOT }), { code: "bad-snapshot", path: SNAPSHOT, fix });
}

function filesOf(repo: Repository, id: string): string[] {
  return repo.paths().filter((path) => repo.ownerOf(path) === id);
}

const bytesOf = ({ root }: Repository, path: string): Buffer => readBytes(`${root}/${path}`, Infinity) ?? Buffer.of();

async function fingerprintOf(repo: Repository, path: string, recorded?: string): Promise<string | undefined> {
  return repo.isWatched(path) ? (await repo.fingerprints.surface(path, recorded))?.print : undefined;
}

async function entryOf(repo: Repository, { id, docPath }: ModuleDoc, old: Entry | undefined): Promise<Entry> {
  const ownedFiles: Entry["ownedFiles"] = {};
  for (const path of filesOf(repo, id)) {
    const { mtimeMs } = statOf(`${repo.root}/${path}`) ?? {};
    ownedFiles[path] = { mtimeMs, hash: sha256(bytesOf(repo, path)), fingerprint: await fingerprintOf(repo, path) };
  }
  const docHash = sha256(repo.draft.read(docPath) ?? "");
  const baseline = { reviewState: "baseline", lastSemanticReviewedAt: new Date().toISOString() };
  return { ...baseline, pendingInboxCandidates: [], ...old, doc: docPath, semanticHash: docHash, docHash, ownedFiles };
}

function write(draft: Draft, modules: Snapshot["modules"]): void {
  draft.write(SNAPSHOT, jsonText({ version: 2, updatedAt: new Date().toISOString(), modules }));
}

/** Writes `generated/freshness.json` from the files as they are now. It reviews nothing, and clears no drift. */
export async function takeSnapshot(
  { root }: Project,
  options: WriteOptions = {},
): Promise<Receipt & { path: string; modules: number }> {
  requireContext(root);
  return transact(root, { dryRun: options.dryRun }, async (draft) => {
    const repo = await openRepository(draft);
    // The file is generated, so one that cannot be read is only replaced.
    const old = new Map(Object.entries(unlessRefused(() => readSnapshot(draft))?.modules ?? {}));
    const { candidates } = readInbox(draft);
    const entries: [string, Entry][] = [];
    for (const module of repo.context.modules) {
      const pendingInboxCandidates = candidates.filter((one) => one.module === module.id).map(({ id }) => id);
      entries.push([module.id, { ...(await entryOf(repo, module, old.get(module.id))), pendingInboxCandidates }]);
    }
    write(draft, Object.fromEntries(entries));
    repo.save();
    return { path: SNAPSHOT, modules: entries.length };
  });
}

/** Brings a snapshot of version 1 to version 2. What it says of each module stays. */
export async function migrateSnapshot(
  { root }: Project,
  options: WriteOptions = {},
): Promise<Receipt & { path: string; migrated: boolean }> {
  requireContext(root);
  return transact(root, { dryRun: options.dryRun }, (draft) => {
    const snapshot = readSnapshot(draft);
    const migrated = !!snapshot && snapshot.version !== 2;
    if (migrated) draft.write(SNAPSHOT, jsonText({ ...snapshot, version: 2 }));
    return { path: SNAPSHOT, migrated };
  });
}

/** Keeps a snapshot, where there is one, in step with a review. */
export async function noteReviewed(
  repo: Repository,
  modules: ModuleDoc[],
  review: { reviewedAt: string; evidence?: string },
): Promise<void> {
  const snapshot = unlessRefused(() => readSnapshot(repo.draft));
  if (!snapshot) return;
  const entries = new Map(Object.entries(snapshot.modules));
  const state = { reviewState: "reviewed", lastSemanticReviewedAt: review.reviewedAt, reviewEvidence: review.evidence };
  for (const module of modules)
    entries.set(module.id, { ...(await entryOf(repo, module, entries.get(module.id))), ...state });
  write(repo.draft, Object.fromEntries(entries));
}

async function hasChanged(
  repo: Repository,
  path: string,
  { hash, fingerprint }: z.infer<typeof FILE>,
): Promise<boolean> {
  if (fingerprint && isComparable(fingerprint)) return fingerprint !== (await fingerprintOf(repo, path, fingerprint));
  const stored = hash?.replace(/^\w+:/, "");
  const bytes = bytesOf(repo, path);
  const plain = decodeText(bytes);
  return !!stored && ![bytes, plain, plain.replaceAll("\n", "\r\n")].some((form) => sha256(form).startsWith(stored));
}

/** The modules that differ from a snapshot. */
export async function compareSnapshot(repo: Repository, snapshot: Snapshot): Promise<ModuleDiff[]> {
  const entries = new Map(Object.entries(snapshot.modules));
  const diffs: ModuleDiff[] = [];
  for (const id of unique([...repo.context.modules.map((module) => module.id), ...entries.keys()])) {
    const entry = entries.get(id);
    const before = new Map(Object.entries(entry?.ownedFiles ?? {}));
    const now = filesOf(repo, id);
    const changed: string[] = [];
    for (const path of now) {
      const was = before.get(path);
      if (was && (await hasChanged(repo, path, was))) changed.push(path);
    }
    const doc = repo.context.modules.find((module) => module.id === id)?.docPath;
    // cmap 0.2 hashed a doc in a way of its own, which cannot be compared.
    const docChanged = !doc || (!!entry?.docHash && entry.docHash !== sha256(repo.draft.read(doc) ?? ""));
    const added = entry ? now.filter((path) => !before.has(path)) : [];
    const removed = [...before.keys()].filter((path) => !repo.exists(path));
    if (!entry || docChanged || changed.length + added.length + removed.length > 0)
      diffs.push({ id, isNew: !entry, docChanged, changed, added, removed });
  }
  return diffs;
}

/** What differs from `generated/freshness.json`, by content. `takenAt` is null where there is no snapshot. */
export async function diffSnapshot({ root }: Project): Promise<{ takenAt: string | null; modules: ModuleDiff[] }> {
  requireContext(root);
  const repo = await openRepository(new Draft(root));
  const snapshot = readSnapshot(repo.draft);
  const modules = snapshot ? await compareSnapshot(repo, snapshot) : [];
  repo.save();
  return { takenAt: snapshot ? (snapshot.updatedAt ?? "") : null, modules };
}
