// Who calls what, kept until any file changes, so that a repeated question loads no parser or type checker.
import { keyOf, type Call, type CallFinder, type Declared, type Use } from "../../languages/calls.js";
import type { Language } from "../../languages/language.js";
import type { CodeIndex } from "../../languages/model.js";
import { languageOf } from "../../languages/registry.js";
import { readCache, writeCache } from "../../platform/cache.js";
import { statOf } from "../../platform/files.js";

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
  const finders = new Map<Language, CallFinder | undefined>();

  async function finderOf(language: Language): Promise<CallFinder | undefined> {
    if (!finders.has(language)) {
      const files = new Map([...index.files].filter(([path]) => languageOf(path) === language));
      finders.set(language, await language.loadCalls?.(files.size < index.files.size ? { ...index, files } : index));
    }
    return finders.get(language);
  }

  async function ask<Found>(kind: keyof CallGraph, target: Declared): Promise<Found[]> {
    const question = `${kind} ${keyOf(target)}`;
    answers.byQuestion[question] ??= JSON.stringify((await finderOf(languageOf(target.path)))?.[kind](target) ?? []);
    return JSON.parse(answers.byQuestion[question]) as Found[];
  }

  const result = await work({ usesOf: (target) => ask("usesOf", target), callsOf: (target) => ask("callsOf", target) });
  if (finders.size > 0) writeCache(index.root, CACHE_NAME, answers);
  for (const finder of finders.values()) finder?.close?.();
  return result;
}
