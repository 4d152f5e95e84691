import { PATHS } from "../context/layout.js";
import { findModule } from "../context/lookup.js";
import type { Foreign } from "../context/model.js";
import { Draft } from "../context/writer/draft.js";
import { CmapError, unlessUnreadable, type Diagnostic } from "../platform/errors.js";
import { statOf } from "../platform/files.js";
import { sortedBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { didYouMean, unknownName } from "../platform/suggest.js";
import { modulesNeededBy, type Candidate } from "./change.js";
import { candidateFiles, idOfFile, isArchived, isRejected, LOCAL_INBOX, isLead } from "./files.js";
import { parseCandidate } from "./format.js";
import { KIND_NAMES, KINDS } from "./kinds/index.js";

export interface Inbox {
  /**
   * By module, a proposed module before what rests on it; those of the whole project come first.
   * Last, those that need reading, best first.
   */
  candidates: (Candidate & Foreign)[];
  /** Files that could not be read as candidates. They hide no other. */
  problems: Diagnostic[];
}

export interface InboxFilter {
  /** Kinds such as `alias`, or types such as `module.alias.add`. */
  type?: string[];
  module?: string[];
}

export type CandidateState = "pending" | "rejected" | "archived";

function stateOf(file: string): CandidateState {
  return isRejected(file) ? "rejected" : isArchived(file) ? "archived" : "pending";
}

function allFiles(draft: Draft): string[] {
  return candidateFiles([...draft.list(PATHS.inbox), ...draft.list(LOCAL_INBOX)]);
}

/** Leads are left out unless they are asked for, so that no report or export comes to hold one. */
export function readInbox(draft: Draft, state: CandidateState = "pending", { leads = false } = {}): Inbox {
  const inbox: Inbox = { candidates: [], problems: [] };
  for (const path of allFiles(draft).filter((file) => stateOf(file) === state && (leads || !isLead(file)))) {
    unlessUnreadable(path, inbox.problems, () => {
      const text = draft.readWhole(path);
      if (text !== undefined) inbox.candidates.push(parseCandidate(text, path));
    });
  }
  const position = ({ module = "", kind, createdAt = "" }: Candidate): string =>
    `${module}\0${String(KIND_NAMES.indexOf(kind)).padStart(2)}${createdAt}`;
  const sorted = sortedBy(inbox.candidates, position);
  const unread = sorted.filter(({ needsReading }) => needsReading).sort((a, b) => b.confidence - a.confidence);
  return { ...inbox, candidates: [...sorted.filter(({ needsReading }) => !needsReading), ...unread] };
}

function modulesOf({ change, module }: Candidate): string[] {
  return change.kind === "decision" ? (change.modules ?? []) : module === undefined ? [] : [module];
}

export function filterCandidates(candidates: Candidate[], { type, module }: InboxFilter): Candidate[] {
  const names = [...KIND_NAMES, ...KIND_NAMES.map((kind) => KINDS[kind].type), ...candidates.map((one) => one.type)];
  // `propose` spells the kinds in the plural.
  const types = type?.map((typed) => {
    const name = [typed, typed.replace(/s$/, ""), typed.replace(/es$/, "")].find((form) => names.includes(form));
    if (name ?? typed.includes(".")) return name ?? typed;
    throw unknownName("unknown-type", "No kind of candidate is called", typed, KIND_NAMES);
  });
  const modules = module?.map((id) => id.toLowerCase());
  return candidates
    .filter((one) => !types || types.includes(one.kind) || types.includes(one.type))
    .filter((one) => !modules || modulesOf(one).some((id) => modules.includes(id.toLowerCase())));
}

/** Refuses a filter that names a module with neither a doc nor a candidate, or a typo would read as an empty inbox. */
export async function checkModuleFilter(draft: Draft, { module = [] }: InboxFilter): Promise<void> {
  if (module.length === 0) return;
  const { context } = await draft.store();
  const undocumented = module.filter((id) => !findModule(context, id));
  if (undocumented.length === 0) return;
  const namedOn = (state: CandidateState): string[] => readInbox(draft, state).candidates.flatMap(modulesOf);
  const named = [...namedOn("pending"), ...namedOn("rejected"), ...namedOn("archived")];
  const unknown = undocumented.find((id) => !named.some((one) => one.toLowerCase() === id.toLowerCase()));
  if (unknown === undefined) return;
  const fix = "Use an id from .context/MAP.md or from: cmap inbox list";
  const known = [...context.modules.map(({ id }) => id), ...named];
  throw unknownName("unknown-module", "No module is called", unknown, known, fix);
}

/** What cmap drafts is stored with no time, and has that of its file. */
export function dated<T extends Candidate>(root: string, candidate: T): T {
  if (candidate.createdAt !== undefined || candidate.source !== "propose") return candidate;
  return { ...candidate, createdAt: statOf(`${root}/${candidate.path}`)?.mtime.toISOString() };
}

/** The candidates that wait for review, or those in another `state` (formerly `shelf`). Changes nothing. */
export function listCandidates(
  project: Project,
  options: InboxFilter & { state?: CandidateState; shelf?: CandidateState; leads?: boolean } = {},
): Inbox {
  const { candidates, problems } = readInbox(new Draft(project.root), options.state ?? options.shelf, options);
  return { candidates: filterCandidates(candidates, options).map((one) => dated(project.root, one)), problems };
}

/** Finds candidates' files in `states` by id, by its hash alone, or by four or more characters that start either. */
export function fileFinder(draft: Draft, states: CandidateState[] = ["pending"]): (typed: string) => string {
  const all = allFiles(draft).map((file) => ({ file, id: idOfFile(file) }));
  const offered = all.filter(({ file }) => states.includes(stateOf(file)));
  return (typed) => {
    const starts = ({ id }: { id: string }): boolean =>
      typed.length >= 4 && (id.startsWith(typed) || id.slice(id.lastIndexOf("-") + 1).startsWith(typed));
    // One id may be in the archive twice: accepted once, and rejected later.
    const exact =
      offered.findLast(({ id, file }) => id === typed && isRejected(file)) ?? offered.find(({ id }) => id === typed);
    const [first, second] = exact ? [exact] : offered.filter(starts);
    if (first && !second) return first.file;
    const elsewhere = all.find(({ id }) => id === typed);
    const ids = offered.map(({ id }) => id);
    const message = second
      ? `"${typed}" could be ${first?.id} or ${second.id}.`
      : elsewhere
        ? `"${typed}" is ${stateOf(elsewhere.file)}.`
        : `No candidate is called "${typed}".${didYouMean(typed, ids)}`;
    const fix = elsewhere && isArchived(elsewhere.file) ? `Run: cmap inbox reopen ${typed}` : "See: cmap inbox list";
    throw new CmapError({ code: "unknown-candidate", message, fix, exitCode: 1 });
  };
}

export function readCandidate(draft: Draft, file: string): Candidate {
  return parseCandidate(draft.readWhole(file) ?? "", file);
}

/** The proposed modules among `candidates` that one of them rests on. */
export function restsOn({ change }: Candidate, candidates: Candidate[]): Candidate[] {
  const needed = modulesNeededBy(change).map((id) => id.toLowerCase());
  return candidates.filter(({ kind, module = "" }) => kind === "module" && needed.includes(module.toLowerCase()));
}
