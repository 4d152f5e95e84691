// Which files a task is likely to change, from text, symbols, paths, imports and history, in any language.
import { stampAt } from "../platform/file-cache.js";
import { checkTask } from "../platform/limits.js";
import type { OnProgress } from "../platform/notices.js";
import type { Project } from "../platform/project.js";
import { likelyDeclarations, type LikelyDeclaration } from "./locate/declarations.js";
import { keySymbols, testsOf } from "./locate/details.js";
import { groundOf } from "./locate/evidence.js";
import type { FileIndex } from "./locate/file-index.js";
import { loadFileIndex, loadFileIndexIfQuick, readFileIndex, withFileIndex } from "./locate/file-load.js";
import type { PastIndex } from "./locate/past-index.js";
import { loadPastIndex, peekPastIndex, readPastIndex } from "./locate/past-load.js";
import { isLowConfidence, scoreFiles, type ScoredFile } from "./locate/score.js";
import { gatherEvidence, type Evidence } from "./locate/signals.js";
import { readRolesAndOwners } from "./roles-and-owners.js";

export interface LikelyFile {
  path: string;
  /** The checkout that it is in, in a folder of several. */
  origin?: string;
  /** The chance that the task changes the file, from 0 to 1. Those of all files add up to 1. */
  score: number;
  /** What it declares that shares words with the task. */
  symbols: string[];
  tests: string[];
}

export interface LocateOptions {
  limit?: number;
  /** Called while a large project is first read. */
  onProgress?: OnProgress;
}

export interface Located {
  task: string;
  /** Best first. `module` is the owner, where a module doc names one. */
  files: (LikelyFile & { module?: string })[];
  /** The ten likeliest functions and classes of those files, best first. */
  declarations: LikelyDeclaration[];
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
export const DECLARATIONS = { located: 10, guessed: 4 };

function describe({ ground: { index }, topics }: Evidence, { file, score }: ScoredFile): LikelyFile {
  const path = index.header.paths[file] ?? "";
  return {
    path,
    score: Number(score.toPrecision(3)),
    symbols: keySymbols(index, file, topics),
    tests: testsOf(index, file),
  };
}

/** As {@link locate}, from indexes that are open, and without the owners. */
export function rankFiles({ index, past }: Locator, task: string, limit: number): Located {
  const evidence = gatherEvidence(groundOf(index, past), task);
  const files = scoreFiles(evidence, limit);
  return {
    task,
    files: files.map((scored) => describe(evidence, scored)),
    declarations: likelyDeclarations(evidence, files, DECLARATIONS.located),
    lowConfidence: isLowConfidence(evidence, files),
    ...countFiles(index),
    notes: past.header.note ? [past.header.note] : [],
  };
}

export function countFiles({ size, header }: FileIndex): Pick<Located, "indexed" | "skipped"> {
  return { indexed: size, skipped: header.lengths.filter((length) => length < 0).length };
}

/** Ranks the project's files for a task. It needs no docs, reads the files as they are now, and changes only the cache. */
export async function locate(
  { root }: Project,
  task: string,
  { limit = USUAL_LIMIT, onProgress }: LocateOptions = {},
): Promise<Located> {
  checkTask(task);
  const { roles, ownerOf } = await readRolesAndOwners(root);
  const past = await loadPastIndex(root, roles, onProgress);
  const located = await withFileIndex(root, roles, (index) => rankFiles({ index, past }, task, limit), onProgress);
  return { ...located, files: located.files.map((file) => ({ ...file, module: ownerOf(file.path) })) };
}

/** The indexes that files are ranked from. */
export interface Locator {
  index: FileIndex;
  past: PastIndex;
  /** The project's root, where the index was not checked against its files. */
  laggingIn?: string;
  /** Files or commits may be unread, and the caller sees to a refresh. */
  isBehind?: boolean;
}

/** Brings both up to date. History goes first, so that whoever finds the files indexed has that too. */
export async function openLocator({ root }: Project, onProgress?: OnProgress): Promise<Locator> {
  const { roles } = await readRolesAndOwners(root);
  return { past: await loadPastIndex(root, roles, onProgress), index: await loadFileIndex(root, roles, onProgress) };
}

/** With more files than this, looking at each takes longer than all else that a prompt needs. */
const MOST_SURVEYED = 300;

/**
 * As {@link openLocator}, but undefined where many files are still to be read, and without waiting for a long history.
 * With `mayLag`, a large project's index is taken as it was stored while the commit is the same.
 */
export async function openLocatorIfQuick({ root }: Project, { mayLag = false } = {}): Promise<Locator | undefined> {
  const { roles } = await readRolesAndOwners(root);
  const stored = mayLag ? readFileIndex(root, roles) : undefined;
  const past = stored && stored.size > MOST_SURVEYED ? readPastIndex(root, roles) : undefined;
  if (stored && past) return { index: stored, past, laggingIn: root, isBehind: true };
  const index = await loadFileIndexIfQuick(root, roles);
  return index && { index, ...(await peekPastIndex(root, roles)) };
}

export interface Guess {
  /** The few files worth naming in a brief, and in them the few declarations. */
  likelyFiles: (LikelyFile & { declarations: LikelyDeclaration[] })[];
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
  const { paths, stamps } = index.header;
  const evidence = gatherEvidence(groundOf(index, past), task);
  const files = scoreFiles(evidence, Math.max(limit, FILES_WITH_PRECEDENTS));
  const lowConfidence = !sure && isLowConfidence(evidence, files);
  const weakest = (files[0]?.score ?? 0) * LEAST_SHARE;
  const stampNow = ({ file }: ScoredFile): string | undefined =>
    laggingIn ? stampAt(laggingIn, paths[file] ?? "") : stamps[file];
  const worthy = lowConfidence ? [] : files.slice(0, limit).filter((each) => each.score >= weakest && stampNow(each));
  // The lines of a file that was edited since it was read would be wrong.
  const unedited = worthy.filter((each) => stampNow(each) === stamps[each.file]);
  const declarations = likelyDeclarations(evidence, unedited, DECLARATIONS.guessed);
  return {
    likelyFiles: worthy.map((scored) => ({
      ...describe(evidence, scored),
      declarations: declarations.filter(({ path }) => path === paths[scored.file]),
    })),
    files: files.map(({ file, score }) => ({ path: paths[file] ?? "", score })),
    lowConfidence,
  };
}
