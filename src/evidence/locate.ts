// Which files a task is likely to change, from text, symbols, paths, imports and history, in any language.
import { statOf } from "../platform/files.js";
import { checkTask } from "../platform/limits.js";
import type { Project } from "../platform/project.js";
import { keySymbols, testsOf } from "./locate/details.js";
import type { FileIndex } from "./locate/file-index.js";
import { loadFileIndex, loadFileIndexIfQuick, readFileIndex } from "./locate/file-load.js";
import { loadPastIndex, type PastIndex, readPastIndex } from "./locate/past-index.js";
import { scoreFiles, type ScoredFile } from "./locate/score.js";
import { readRolesAndOwners } from "./roles-and-owners.js";

export interface LikelyFile {
  path: string;
  /** The checkout that it is in, in a folder of several. */
  origin?: string;
  /** The file's share of the likelihood among all that matched, from 0 to 1. */
  score: number;
  /** What it declares that shares words with the task. */
  symbols: string[];
  tests: string[];
}

export interface Located {
  task: string;
  /** Best first. `module` is the owner, where a module doc names one. */
  files: (LikelyFile & { module?: string })[];
  /** The task's words say little about any file. */
  lowConfidence: boolean;
  /** Files in the project, and how many of them are known by name only: binary, generated or over 1 MB. */
  indexed: number;
  skipped: number;
  /** What history would add, where there is little or none. */
  notes: string[];
}

/** Against the best file's score: anything less is not worth a line in a brief. */
export const LEAST_SHARE = 0.02;
export const USUAL_LIMIT = 10;
const FILES_WITH_PRECEDENTS = 20;

function describe(index: FileIndex, { file, score }: ScoredFile, task: string): LikelyFile {
  const path = index.header.paths[file] ?? "";
  return {
    path,
    score: Number(score.toPrecision(3)),
    symbols: keySymbols(index, file, task),
    tests: testsOf(index, file),
  };
}

/** Ranks the project's files for a task. It needs no docs, reads the files as they are now, and changes only the cache. */
export async function locate(
  { root }: Project,
  task: string,
  { limit = USUAL_LIMIT }: { limit?: number } = {},
): Promise<Located> {
  checkTask(task);
  const { roles, ownerOf } = await readRolesAndOwners(root);
  const index = await loadFileIndex(root, roles);
  const past = loadPastIndex(root, roles);
  const { files, lowConfidence } = scoreFiles(index, past, task, limit);
  const best = files.map((scored) => describe(index, scored, task));
  return {
    task,
    files: best.map((file) => ({ ...file, module: ownerOf(file.path) })),
    lowConfidence,
    indexed: index.size,
    skipped: index.header.lengths.filter((length) => length < 0).length,
    notes: past.header.note ? [past.header.note] : [],
  };
}

/** The indexes that files are ranked from. */
export interface Locator {
  index: FileIndex;
  past: PastIndex;
  /** The project's root, where the index was not checked against its files. */
  laggingIn?: string;
}

/** Brings both up to date. History goes first, so that whoever finds the files indexed need not wait for it. */
export async function openLocator({ root }: Project): Promise<Locator> {
  const { roles } = await readRolesAndOwners(root);
  return { past: loadPastIndex(root, roles), index: await loadFileIndex(root, roles) };
}

/** With more files than this, looking at each takes longer than all else that a prompt needs. */
const MOST_SURVEYED = 300;

/**
 * As {@link openLocator}, but undefined where much of the project is still to be read. With `mayLag`, a large project's
 * index is taken as it was stored while the commit is the same, and the caller sees to its refresh.
 */
export async function openLocatorIfQuick({ root }: Project, { mayLag = false } = {}): Promise<Locator | undefined> {
  const { roles } = await readRolesAndOwners(root);
  const stored = mayLag ? readFileIndex(root, roles) : undefined;
  const past = stored && stored.size > MOST_SURVEYED ? readPastIndex(root, roles) : undefined;
  if (stored && past) return { index: stored, past, laggingIn: root };
  const index = await loadFileIndexIfQuick(root, roles);
  return index && { index, past: loadPastIndex(root, roles) };
}

export interface Guess {
  /** The few files worth naming in a brief. */
  likelyFiles: LikelyFile[];
  /** More of them, however weak the match, to look for precedents in. */
  files: Pick<LikelyFile, "path" | "score">[];
  lowConfidence: boolean;
}

/** No file is likely where the task is about nothing in the project, unless the caller is `sure`. */
export function guessFiles(
  { index, past, laggingIn }: Locator,
  task: string,
  limit: number,
  { sure = false } = {},
): Guess {
  const scoring = scoreFiles(index, past, task, Math.max(limit, FILES_WITH_PRECEDENTS));
  const lowConfidence = scoring.lowConfidence && !sure;
  const weakest = (scoring.files[0]?.score ?? 0) * LEAST_SHARE;
  const isThere = (file: number): boolean => !laggingIn || !!statOf(`${laggingIn}/${index.header.paths[file]}`);
  const worthy = lowConfidence
    ? []
    : scoring.files.slice(0, limit).filter(({ file, score }) => score >= weakest && isThere(file));
  return {
    likelyFiles: worthy.map((scored) => describe(index, scored, task)),
    files: scoring.files.map(({ file, score }) => ({ path: index.header.paths[file] ?? "", score })),
    lowConfidence,
  };
}
