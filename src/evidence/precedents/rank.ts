// The few commits worth knowing of before a change: its likely cause, a reverted attempt, an earlier fix.
import type { Checkout } from "../../platform/checkouts.js";
import { unique } from "../../platform/order.js";
import { redact } from "../../platform/redact.js";
import { topicTerms } from "../../platform/terms.js";
import { tellingSentence } from "./messages.js";
import { asCause, asLesson, weightOf } from "./score.js";
import { MOST_TERMS, signalsOf, type Signals, type Suspect } from "./signals.js";
import type { PrecedentIndex, Sort } from "./store.js";

/** A commit's own words, redacted. Nobody has reviewed them. */
export interface Precedent {
  /** The checkout that it is in, in a folder of several. */
  origin?: string;
  commit: string;
  subject: string;
  kind: Sort | "repeated-fix";
  /** The files at hand that it edited, under today's names, the most telling first. */
  paths: string[];
  date: string;
  /** The telling sentence of its body, if it has one. */
  sentence?: string;
  /** Of a revert: what it undid, and what brought that back. */
  undoes?: string;
  restoredBy?: string;
  /** Of a repeated fix: the fixes before it. */
  earlier?: string[];
}

export interface Question {
  /** Best first. */
  files: Suspect[];
  task?: string;
  /** The task says little of any file, so a commit must share its words. */
  lowConfidence?: boolean;
}

interface Warning {
  file: Suspect;
  earlier: number[];
}

const MOST_PRECEDENTS = 3;
/** About what a few lines in the one file at hand score after two months. */
const LEAST_SCORE = 0.08;
/** Against the best score. */
const LEAST_SHARE = 0.001;
/** One word in common is chance, where the task matched no file well. */
const FEWEST_SHARED_IF_UNSURE = 2;
/** A commit with less of the task's words than this must have edited a file that is this likely. */
const ENOUGH = { words: 0.3, file: 0.3 };
/** What a file's warning adds: beside a task, about as much as a small recent change; without one, more than any. */
const WARNING = { forTask: 0.5, forFile: 100 };

function warningsFor(index: PrecedentIndex, files: Suspect[]): Map<number, Warning> {
  const warnings = new Map<number, Warning>();
  for (const file of files)
    for (const [at = 0, ...earlier] of index.find("warnings", file.path))
      if (!warnings.has(at)) warnings.set(at, { file, earlier });
  return warnings;
}

function describe(
  index: PrecedentIndex,
  at: number,
  paths: string[],
  terms: string[],
  earlier: number[] = [],
): Precedent {
  const stored = index.commit(at);
  const { hash, subject, date, undoes, restoredBy } = stored;
  const sort = index.sortOf(at);
  return {
    commit: hash,
    subject: redact(subject),
    kind: earlier.length > 0 ? "repeated-fix" : sort,
    paths,
    date,
    sentence: tellingSentence(stored, new Set(terms), sort === "revert"),
    undoes,
    restoredBy,
    earlier: earlier.length > 0 ? earlier.map((each) => index.commit(each).hash) : undefined,
  };
}

function isConnected({ subject, body, edits, shared }: Signals, lowConfidence = false): boolean {
  if (lowConfidence) return shared.toString(2).replaceAll("0", "").length >= FEWEST_SHARED_IF_UNSURE;
  return edits.some(({ score, code }) => score >= ENOUGH.file || subject + body / 2 + code >= ENOUGH.words);
}

/** Up to three, best first, from one ranking. None where no commit bears on the question. */
export function rankPrecedents(index: PrecedentIndex, { files, task, lowConfidence }: Question): Precedent[] {
  const terms = topicTerms(task ?? "").slice(0, MOST_TERMS);
  const warnings = warningsFor(index, files);
  const scoreOf = (signals: Signals): number => {
    const file = warnings.get(signals.at)?.file;
    const warning = file ? weightOf(file) * (task ? WARNING.forTask : WARNING.forFile) : 0;
    return asCause(signals) + asLesson(signals) + warning;
  };
  const best = signalsOf(index, files, terms)
    .filter((signals) => isConnected(signals, lowConfidence))
    .map((signals) => ({ signals, score: scoreOf(signals) }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score || a.signals.at - b.signals.at)
    .slice(0, MOST_PRECEDENTS);
  const weakest = task ? (best[0]?.score ?? 0) * LEAST_SHARE : 0;
  return best
    .filter(({ score }) => score >= weakest)
    .map(({ signals: { at, edits } }) => {
      const warning = warnings.get(at);
      const paths = unique([...(warning ? [warning.file] : []), ...edits].map(({ path }) => path));
      return describe(index, at, paths, terms, warning?.earlier);
    });
}

/** Only the reverts that stand and the repeated fixes, up to three, the newest first. */
export function warningPrecedents(index: PrecedentIndex, paths: string[]): Precedent[] {
  const files = paths.map((path) => ({ path, score: 1 }));
  return [...warningsFor(index, files)]
    .sort(([a], [b]) => a - b)
    .slice(0, MOST_PRECEDENTS)
    .map(([at, { file, earlier }]) => describe(index, at, [file.path], [], earlier));
}

/** A checkout's precedent, as the folder that holds it sees it. */
export function precedentThrough({ folder }: Checkout, precedent: Precedent): Precedent {
  return folder === "."
    ? precedent
    : { ...precedent, origin: folder, paths: precedent.paths.map((path) => `${folder}/${path}`) };
}
