// The type checker's answers, kept until any file changes, so that a repeated question does not load the compiler.
import { readCache, writeCache } from "../../platform/cache.js";
import { statOf } from "../../platform/files.js";
import type { CodeIndex } from "../index/model.js";
import type { Finder } from "./finder.js";
import { keyOf, type Call, type Declared, type Use } from "./model.js";

export interface CallGraph {
  usesOf(target: Declared): Promise<Use[]>;
  callsOf(target: Declared): Promise<Call[]>;
}

interface Answers {
  key: string;
  /** Each is JSON of its own, so that one question decodes one answer. */
  byQuestion: Record<string, string>;
}

const CACHE_NAME = "code-calls";

/** Runs `work` with the call graph of the index, and stores whatever it had to work out. */
export async function withCallGraph<T>(index: CodeIndex, work: (graph: CallGraph) => Promise<T>): Promise<T> {
  // Installed packages lend their types.
  const key = `${index.fingerprint} ${statOf(`${index.root}/node_modules`)?.mtimeMs}`;
  const stored = readCache<Answers>(index.root, CACHE_NAME);
  const answers: Answers = stored?.key === key ? stored : { key, byQuestion: {} };
  let finder: Finder | undefined;

  async function ask<Found>(question: string, find: (finder: Finder) => Found): Promise<Found> {
    if (answers.byQuestion[question] === undefined) {
      finder ??= new (await import("./finder.js")).Finder(index);
      answers.byQuestion[question] = JSON.stringify(find(finder));
    }
    return JSON.parse(answers.byQuestion[question]) as Found;
  }

  const result = await work({
    usesOf: (target) => ask(`uses ${keyOf(target)}`, (found) => found.usesOf(target)),
    callsOf: (target) => ask(`calls ${keyOf(target)}`, (found) => found.callsOf(target)),
  });
  if (finder) writeCache(index.root, CACHE_NAME, answers);
  finder?.close();
  return result;
}
