// The ways out of the inbox that change no fact, and the way back in.
import { findModule } from "../context/lookup.js";
import type { Draft } from "../context/writer/draft.js";
import { changeMemory, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import type { Delegated } from "../memories/delegate.js";
import { CmapError } from "../platform/errors.js";
import { gitUser } from "../platform/git.js";
import { jsonText } from "../platform/json.js";
import { unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { onKnownModules } from "./change.js";
import { idOfFile, waitingPathOf } from "./files.js";
import { toCandidate } from "./format.js";
import { withCandidates } from "./nested.js";
import { fileFinder, readInbox } from "./read.js";
import { archiveFile, moveCandidate, writeCandidate } from "./write.js";

/** Why a candidate left the inbox, where no audit record says so. */
export interface Verdict {
  reason: string;
  reviewer?: string;
}

const MARKDOWN_VERDICT = /\n<!-- cmap:verdict (?:(?!-->).)* -->\n$/;

/** Notes the verdict in a candidate's file, whatever else that holds; undefined takes it out. */
function noteVerdict(draft: Draft, file: string, verdict?: Verdict): void {
  const stamped = verdict && { ...draft.mask(verdict), at: new Date().toISOString() };
  try {
    const text = draft.read(file) ?? "";
    if (file.endsWith(".json"))
      return draft.write(file, jsonText({ ...(JSON.parse(text) as object), verdict: stamped }));
    const comment = stamped ? `\n<!-- cmap:verdict ${JSON.stringify(stamped).replaceAll(">", "\\u003e")} -->\n` : "";
    draft.write(file, text.replace(MARKDOWN_VERDICT, "") + comment);
  } catch (error) {
    // A file that cannot be read can still be put away, as it is.
    if (!(error instanceof SyntaxError || error instanceof CmapError)) throw error;
  }
}

/**
 * Archives the waiting candidates that rest on modules which are gone, and takes those modules out of lists of
 * relations. They are not rejections: proposed again with their module, they come back.
 */
export function dropOrphans(draft: Draft, gone: string[]): string[] {
  const isLeft = (id: string): boolean => !gone.some((other) => other.toLowerCase() === id.toLowerCase());
  return readInbox(draft).candidates.flatMap((candidate) => {
    const change = onKnownModules(candidate.change, isLeft);
    if (!change) {
      noteVerdict(draft, candidate.path, { reason: `Dropped with the module that it needs: ${gone.join(", ")}` });
      archiveFile(draft, candidate.path);
      return [candidate.id];
    }
    if (JSON.stringify(change) === JSON.stringify(candidate.change)) return [];
    writeCandidate(draft, toCandidate({ ...candidate, change, summary: undefined }, candidate.path));
    return [];
  });
}

/** Rejects the candidates in these files, and gives the ids of those dropped with a rejected module. */
export async function draftRejections(draft: Draft, verdicts: Map<string, Verdict>): Promise<string[]> {
  const { context } = await draft.store();
  const modules = readInbox(draft).candidates.filter(({ kind }) => kind === "module");
  for (const [file, verdict] of verdicts) {
    noteVerdict(draft, file, verdict);
    archiveFile(draft, file, { rejected: true });
  }
  const isLeft = (id: string): boolean =>
    !!findModule(context, id) || modules.some(({ module, path }) => module === id && !verdicts.has(path));
  const gone = modules.map(({ module = "" }) => module).filter((id) => !isLeft(id));
  return gone.length > 0 ? dropOrphans(draft, gone) : [];
}

/** Rejects candidates, which are then not filed again until reopened. What rests on a rejected module is dropped. */
export async function rejectCandidates(
  project: Project,
  ids: string[],
  options: WriteOptions & Verdict,
): Promise<Receipt & Delegated & { rejected: string[]; dropped: string[] }> {
  const verdict = { reason: options.reason, reviewer: options.reviewer ?? gitUser(project.root) };
  return withCandidates(project, ids, (home, own) =>
    changeMemory(home, options, async (draft) => {
      const files = unique(own.map(fileFinder(draft)));
      const dropped = await draftRejections(draft, new Map(files.map((file) => [file, verdict])));
      return { rejected: files.map(idOfFile), dropped };
    }),
  );
}

/** Puts candidates away with no verdict, so they may be filed again. */
export async function archiveCandidates(
  project: Project,
  ids: string[],
  { dryRun }: WriteOptions = {},
): Promise<Receipt & { archived: string[] }> {
  return withCandidates(project, ids, (home, own) =>
    changeMemory(home, { dryRun }, (draft) => {
      const files = unique(own.map(fileFinder(draft)));
      for (const file of files) archiveFile(draft, file);
      return { archived: files.map(idOfFile) };
    }),
  );
}

/** Brings rejected or archived candidates back for review. */
export async function reopenCandidates(
  project: Project,
  ids: string[],
  { dryRun }: WriteOptions = {},
): Promise<Receipt & { reopened: string[] }> {
  return withCandidates(project, ids, (home, own) =>
    changeMemory(home, { dryRun }, (draft) => {
      const files = unique(own.map(fileFinder(draft, ["rejected", "archived"])));
      for (const file of files) {
        noteVerdict(draft, file);
        moveCandidate(draft, file, waitingPathOf(file));
      }
      return { reopened: files.map(idOfFile) };
    }),
  );
}
