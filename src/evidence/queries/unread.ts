// An answer that a file which cmap cannot read might change says so.
import { bareName } from "../../languages/bare-name.js";
import { importNameOf } from "../../languages/import-graph.js";
import type { CodeIndex } from "../../languages/model.js";
import { isCodePath, isIndexable, languageOf } from "../../languages/registry.js";
import { readSource } from "../../platform/files.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { leftOutOf } from "../../platform/sparse.js";

/** A word is looked for in so many files at most. Beyond that, any of them may hold it. */
const MOST_READ = 2000;

function mentioning({ root }: CodeIndex, files: string[], words: string[]): string[] {
  if (files.length > MOST_READ) return files;
  return files.filter((path) => {
    const text = readSource(root, path);
    return text === undefined || words.some((word) => text.includes(word));
  });
}

/** The program text that is in no language of the index. */
function unindexedCode({ paths }: CodeIndex): string[] {
  return paths.filter((path) => isCodePath(path) && !isIndexable(path));
}

export function readsImportsOf(path: string): boolean {
  return languageOf(path).loadResolver !== undefined;
}

function leftOutWarnings({ root }: CodeIndex): string[] {
  const files = leftOutOf(root).files.filter(isCodePath);
  return files.length > 0
    ? [`This sparse checkout leaves out code that may change the answer: ${someOf(files, 3)}.`]
    : [];
}

/** For a name that was looked for among the declarations. */
export function unindexedWarnings(index: CodeIndex, names: string[]): string[] {
  const files = mentioning(index, unindexedCode(index), names.map(bareName));
  return [
    ...(files.length > 0 ? [`The name also appears in code that cmap cannot read: ${someOf(files, 3)}.`] : []),
    ...leftOutWarnings(index),
  ];
}

/** The files in other languages that may use these: those that hold one of `words`, by default the files' own names. */
export function unreadUsers(index: CodeIndex, paths: readonly string[], words = paths.map(importNameOf)): string[] {
  const patterns = unique(paths.flatMap((path) => languageOf(path).usedFrom ?? []));
  return mentioning(
    index,
    index.paths.filter((path) => patterns.some((pattern) => pattern.test(path))),
    words,
  );
}

/** For an answer that follows imports to or from `paths`. */
export function unreadImportWarnings(index: CodeIndex, paths: readonly string[]): string[] {
  const own = paths.filter((path) => isCodePath(path) && !readsImportsOf(path));
  const users = unreadUsers(index, paths);
  return [
    ...(own.length > 0
      ? [`cmap reads no imports in the language of ${someOf(own, 3)}, so this answer may be incomplete.`]
      : []),
    ...(users.length > 0 ? [`Code that cmap cannot read may use this too: ${someOf(users, 3)}.`] : []),
    ...leftOutWarnings(index),
  ];
}
