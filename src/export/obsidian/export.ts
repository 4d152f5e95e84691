import { moduleNote, obsidianUri } from "../../briefing/obsidian-link.js";
import { requireModule } from "../../context/lookup.js";
import type { Context } from "../../context/model.js";
import type { Draft } from "../../context/writer/draft.js";
import { transact, type Receipt } from "../../context/writer/transact.js";
import { docWarnings, unlessRefused } from "../../platform/errors.js";
import { resolveInside, statOf } from "../../platform/files.js";
import { unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { changesOf, isModuleNote } from "./edits.js";
import { CANVAS } from "./notes.js";
import { freshNotes, openVault, pathIn, readRecord, writeRecord } from "./vault.js";

export interface VaultOptions {
  /** The notes' folder. Default `_cmap/<project>`. */
  out?: string;
}

/** A file that an export left as it was, because replacing it would lose something. */
export interface KeptFile {
  path: string;
  /** `edited`: it holds edits that were not pulled. `foreign`: it is a changed canvas, or cmap never wrote it. */
  reason: "edited" | "foreign";
}

interface Plan {
  folder: string;
  written: string[];
  removed: string[];
  kept: KeptFile[];
  warnings: string[];
}

export type VaultExport = Plan & Receipt;

export interface VaultCheck extends Pick<Plan, "folder" | "kept"> {
  upToDate: boolean;
  /** Files that an export would write or remove. */
  stale: string[];
}

/** A note of cmap 0.2 has no record, so its copy of the doc is the only witness. */
function saysNothingNew(context: Context, path: string, fresh: string, found: string): boolean {
  const edit = { path, before: fresh, after: found, module: path };
  return isModuleNote(found) && unlessRefused(() => changesOf(context, edit))?.length === 0;
}

function planExport(draft: Draft, context: Context, folder: string): Plan {
  const [fresh, record] = [freshNotes(draft, context, folder), readRecord(draft, folder)];
  const warnings = docWarnings(context);
  const plan: Plan = { folder, written: [], removed: [], kept: [], warnings };
  for (const name of unique([...fresh.keys(), ...record.keys()])) {
    const path = pathIn(folder, name);
    const [wanted, last, found] = [fresh.get(name), record.get(name), draft.read(path, Infinity)];
    // The note's doc may be one of those that could not be read.
    if (wanted === undefined && warnings.length > 0) continue;
    const isSafe =
      [undefined, wanted, last].includes(found) ||
      (last === undefined && saysNothingNew(context, path, wanted ?? "", found ?? ""));
    if (!isSafe) {
      const canPull = name !== CANVAS && (last !== undefined || isModuleNote(found ?? ""));
      // Cards moved about on a canvas that still shows the graph need nobody's attention.
      if (canPull || last !== wanted) plan.kept.push({ path, reason: canPull ? "edited" : "foreign" });
    } else if (wanted === undefined) {
      record.delete(name);
      draft.remove(path);
      if (found !== undefined) plan.removed.push(path);
    } else {
      record.set(name, wanted);
      if (found === wanted) continue;
      draft.writeBytes(path, Buffer.from(wanted));
      plan.written.push(path);
    }
  }
  writeRecord(draft, folder, record);
  return plan;
}

async function transactExport(project: Project, { out }: VaultOptions, dryRun: boolean): Promise<VaultExport> {
  const { context, folder } = await openVault(project, out);
  return transact(project.root, { dryRun }, (draft) => planExport(draft, context, folder));
}

/**
 * Writes linked notes and a canvas for Obsidian. It never replaces a note with edits that were not pulled, and never
 * removes a file that it did not write.
 */
export async function exportVault(project: Project, options: VaultOptions = {}): Promise<VaultExport> {
  return transactExport(project, options, false);
}

/** Whether the notes say what the docs say. Writes nothing. */
export async function checkVault(project: Project, options: VaultOptions = {}): Promise<VaultCheck> {
  const { folder, written, removed, kept } = await transactExport(project, options, true);
  const stale = [...written, ...removed];
  return { folder, upToDate: stale.length + kept.length === 0, stale, kept };
}

/** The `obsidian://` link to a module's note: through the named vault, or else by the note's place on disk. */
export async function locateNote(
  project: Project,
  { module, out, vault }: VaultOptions & { module: string; vault?: string },
): Promise<{ uri: string; path: string; exists: boolean }> {
  const { context, folder } = await openVault(project, out);
  const { id } = requireModule(context, module);
  const path = pathIn(folder, `${moduleNote(id)}.md`);
  const file = resolveInside(project.root, path);
  const uri = vault ? obsidianUri(context, id, vault, folder) : `obsidian://open?path=${encodeURIComponent(file)}`;
  return { uri, path, exists: statOf(file) !== undefined };
}
