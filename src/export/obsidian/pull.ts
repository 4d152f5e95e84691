import { moduleNote } from "../../briefing/obsidian-link.js";
import type { Context } from "../../context/model.js";
import type { Draft } from "../../context/writer/draft.js";
import { transact, type Receipt } from "../../context/writer/transact.js";
import type { Proposal } from "../../inbox/change.js";
import { fileCandidates, type Filing } from "../../inbox/file.js";
import { parseChange } from "../../inbox/kinds/index.js";
import { CmapError, unlessUnreadable, type Diagnostic } from "../../platform/errors.js";
import { unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { changesOf, isModuleNote, type NoteEdit } from "./edits.js";
import { CANVAS } from "./notes.js";
import { freshNotes, openVault, pathIn, readRecord, writeRecord } from "./vault.js";

export interface PullOptions {
  /** The notes' folder. Default `_cmap/<project>`. */
  from?: string;
  /** File the candidates, after which an export may replace the notes. By default they are only returned. */
  writeInbox?: boolean;
}

interface Pulled extends Filing {
  folder: string;
  /** The notes that hold edits. */
  edited: string[];
  /** Notes that could not be read. They keep their edits, and hide no other note. */
  problems: Diagnostic[];
}

export type Pull = Pulled & Receipt;

function proposalsOf(context: Context, edit: NoteEdit): Proposal[] {
  return changesOf(context, edit).map((change) => ({
    change: parseChange(change.kind, change, { path: edit.path }),
    source: "obsidian-pull",
    // A person typed it.
    confidence: 0.9,
    evidence: [edit.path],
  }));
}

async function planPull(draft: Draft, context: Context, folder: string): Promise<Pulled> {
  const [fresh, record] = [freshNotes(draft, context, folder), readRecord(draft, folder)];
  const modules = new Map(context.modules.map(({ id }) => [`${moduleNote(id)}.md`, id]));
  const [edited, problems, proposals]: [string[], Diagnostic[], Proposal[]] = [[], [], []];
  for (const name of unique([...record.keys(), ...modules.keys()]).filter((one) => one !== CANVAS)) {
    const path = pathIn(folder, name);
    unlessUnreadable(path, problems, () => {
      // Comparing with what was exported, not with today's doc, keeps a doc's later change from looking like an edit.
      const [before = "", after] = [record.get(name) ?? fresh.get(name), draft.readWhole(path)];
      if (after === undefined || after === before || !(record.has(name) || isModuleNote(after))) return;
      proposals.push(...proposalsOf(context, { path, before, after, module: modules.get(name) }));
      edited.push(path);
      record.set(name, after);
    });
  }
  if (edited.length > 0) writeRecord(draft, folder, record);
  return { folder, edited, problems, ...(await fileCandidates(draft, proposals)) };
}

/** Turns edits made to exported notes into candidates. No doc changes. */
export async function pullVault(project: Project, { from, writeInbox }: PullOptions = {}): Promise<Pull> {
  const { context, folder } = await openVault(project, from);
  return transact(project.root, { dryRun: !writeInbox }, (draft) => {
    if (draft.exists(folder)) return planPull(draft, context, folder);
    const fix = "Run `cmap obsidian export` first, or name the notes' folder with --from.";
    throw new CmapError({ code: "no-vault", message: "There are no exported notes here.", path: folder, fix });
  });
}
