import * as z from "zod/mini";
import { PATHS, trustOf } from "../../context/layout.js";
import type { Finding } from "../../context/model.js";
import { bytesOf, MOVES, readBackup, type BackupFile } from "../../context/writer/backups.js";
import type { Draft } from "../../context/writer/draft.js";
import { decodeVerbatim } from "../../context/writer/encoding.js";
import { diffOf, type Receipt, type WriteOptions } from "../../context/writer/transact.js";
import { idOfFile } from "../../inbox/files.js";
import type { Move } from "../../inbox/write.js";
import { CmapError } from "../../platform/errors.js";
import { gitUser } from "../../platform/git.js";
import { sha256 } from "../../platform/hash.js";
import { parseJson } from "../../platform/json.js";
import { LIMITS } from "../../platform/limits.js";
import { warnLater } from "../../platform/notices.js";
import { unique } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { MASK } from "../../platform/redact.js";
import { didYouMean } from "../../platform/suggest.js";
import { validate } from "../../platform/validate.js";
import { newErrors, refreshGraph } from "../checks.js";
import { transactAsPerson } from "../reviewed-change.js";
import { auditPathOf, recordChange, REVERSE_HEADING } from "./record.js";
import { applyReversePatch, patchFor, REVERSE_PATCH, withSecretsOf, type ReversePatch } from "./reverse-patch.js";

export interface Rollback {
  /** The files that are as they were. None if the change was undone already. */
  restored: string[];
  /** The candidates that wait again. */
  reopened: string[];
  /** What `verify` finds now and did not before. */
  errors: Finding[];
  /** Undoes the rollback. */
  auditId: string | null;
}

interface Records {
  backups: BackupFile[];
  patches: ReversePatch[];
  moves: Move[];
}

const AUDIT = z.object({ files: z.array(REVERSE_PATCH), moves: MOVES });

function readAudit(draft: Draft, id: string): z.infer<typeof AUDIT> | undefined {
  const path = auditPathOf(id);
  const fenced = new RegExp(`^## ${REVERSE_HEADING}\\n+\`{3}json\\n([^]*)^\`{3}$`, "m");
  const json = fenced.exec(draft.read(path, Infinity) ?? "")?.[1];
  return json ? validate(AUDIT, parseJson(json, { path }), { code: "bad-record", path }) : undefined;
}

function readRecords(draft: Draft, id: string): Records {
  const [backup, audit] = /^[\w.-]+$/.test(id) ? [readBackup(draft, id), readAudit(draft, id)] : [];
  if (backup ?? audit)
    return { backups: backup?.files ?? [], patches: audit?.files ?? [], moves: (backup ?? audit)?.moves ?? [] };
  const ids = [PATHS.audit, PATHS.backups]
    .flatMap((folder) => draft.list(folder))
    .map((file) => nameOf(file).replace(/\.\w+$/, ""));
  const message = `No change that can be undone is called "${id}".${didYouMean(id, ids)}`;
  throw new CmapError({ code: "unknown-record", message, fix: `Ids are the names of the files in ${PATHS.audit}/.` });
}

/** Puts back the exact bytes, if the file is as the change left it or as it was before. */
function restoreExactly(draft: Draft, file: BackupFile): boolean {
  const { path, after } = file;
  const [now, before] = [draft.readBytes(path), bytesOf(file)];
  const hashOf = (bytes?: Buffer): string | null => (bytes ? sha256(bytes) : null);
  if (after !== undefined && ![after, hashOf(before)].includes(hashOf(now))) return false;
  draft.writeBytes(path, before);
  return true;
}

function restoreByPatch(draft: Draft, recorded: ReversePatch, backup?: BackupFile): boolean {
  const earlier = recorded.masked && backup && bytesOf(backup);
  const patch = earlier ? withSecretsOf(decodeVerbatim(earlier), recorded) : recorded;
  const isLost = (line: string): boolean => line.startsWith("+") && line.includes(MASK);
  if (patch.masked && !earlier && patch.hunks.some(({ lines }) => lines.some(isLost)))
    warnLater(draft.root, `A secret in ${patch.path} comes back as ${MASK}, since audit records hold none.`);
  const now = draft.read(patch.path, LIMITS.document, decodeVerbatim);
  const text = applyReversePatch(now, patchFor(draft.readBytes(patch.path), patch));
  if (text === undefined) draft.remove(patch.path);
  else if (text !== false) draft.writeVerbatim(patch.path, text);
  return text !== false;
}

/** Restores the files, and tells whether `graph/` came back with them. */
function restoreFiles(draft: Draft, { backups, patches }: Records): boolean {
  const backupOf = (path: string): BackupFile | undefined => backups.find((file) => file.path === path);
  const inexact = unique([...backups, ...patches].map(({ path }) => path)).filter((path) => {
    const backup = backupOf(path);
    return !backup || !restoreExactly(draft, backup);
  });
  // A generated log that has grown since is no reason to stop.
  const blocked = inexact.filter((path) => {
    const patch = patches.find((file) => file.path === path);
    return patch
      ? !restoreByPatch(draft, patch, backupOf(path))
      : trustOf(path) !== "projection" && trustOf(path) !== "generated";
  });
  if (blocked.length === 0) return inexact.length === 0 && backups.every(({ after }) => after !== undefined);
  const message = `Nothing was undone, because that would erase later edits to ${blocked.join(", ")}.`;
  const fix = "Undo the later changes first, or edit by hand: the change's audit record holds its reverse patch.";
  throw new CmapError({ code: "edited-since", message, path: blocked[0], fix, exitCode: 1 });
}

/**
 * Undoes an accept, a patch, or a `module`, `cp` or `migrate` command, by the id that it printed. Later edits to
 * other lines are kept; where one is in the way, this throws and changes nothing. This is a person's act.
 */
export async function rollback(
  project: Project,
  id: string,
  { dryRun }: WriteOptions = {},
): Promise<Rollback & Receipt> {
  const { docsDiff, ...result } = await transactAsPerson(project.root, { dryRun }, async (draft) => {
    const records = readRecords(draft, id);
    const hasGraph = restoreFiles(draft, records);
    const edits = draft.edits().filter(({ path }) => trustOf(path) !== "projection");
    if (!hasGraph) await refreshGraph(draft);
    const moved = records.moves.filter(({ from, to }) => draft.exists(to) && !draft.exists(from));
    for (const { from, to } of moved) draft.move(to, from);
    const entry = {
      action: "rollback",
      by: gitUser(project.root),
      items: [{ text: `Undid ${id}` }],
      moves: moved.map(({ from, to }) => ({ from: to, to: from })),
    };
    return {
      restored: edits.map(({ path }) => path),
      reopened: unique(moved.map(({ from }) => idOfFile(from))),
      errors: await newErrors(draft),
      auditId: draft.edits().length > 0 ? recordChange(draft, entry) : null,
      docsDiff: dryRun ? diffOf(edits) : undefined,
    };
  });
  return { ...result, diff: docsDiff };
}
