// The project's text as it is now: what the drafters read, and what they check old words against.
import type { CodeIndex, Declaration } from "../../languages/model.js";
import { languageOf } from "../../languages/registry.js";
import { readSource } from "../../platform/files.js";
import { memoize } from "../../platform/memo.js";
import { append, groupBy } from "../../platform/order.js";
import { foldersAbove, isWithin, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { isNameable } from "../nameable.js";
import { commentBlocks, hasComments, type CommentBlock } from "./comment-blocks.js";

export interface Sources {
  index: CodeIndex;
  /** The files that a fact can name. */
  paths: ReadonlySet<string>;
  /** Empty for a file that is gone, binary or too large. */
  textOf: (path: string) => string;
  commentsOf: (path: string) => CommentBlock[];
  declarationsOf: (path: string) => Declaration[];
  /** The files whose code or settings hold a word, outside comments. */
  filesWith: (word: string) => string[];
  /** The one file that a name or a partial path means, as seen from another file. */
  fileCalled: (mention: string, from: string) => string | undefined;
}

const LOCKFILE = /(^|[/.-])lock(\.\w+)?$|\.sum$/;
const VENDORED = /(^|\/)(vendor|third[-_]party|node_modules)\//;

export function isProse(path: string): boolean {
  return /\.(mdx?|rst|adoc|txt)$/.test(path);
}

export function isLockfile(path: string): boolean {
  return LOCKFILE.test(path);
}

export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

/** What the project itself writes and keeps, as against its tests, its examples and other people's code. */
export function isOwnWork({ index }: Sources, path: string): boolean {
  return index.roles.distance(path) === 0 && !isVendored(path) && !isLockfile(path);
}

function nearest(files: string[], from: string): string | undefined {
  for (const folder of foldersAbove(parentOf(from))) {
    const near = files.filter((file) => isWithin(file, folder));
    if (near.length > 0) return near.length === 1 ? near[0] : near.find((file) => parentOf(file) === folder);
  }
  return undefined;
}

export async function readSources(index: CodeIndex): Promise<Sources> {
  const anyLanguage = await languageOf("").loadParser();
  const paths = new Set(index.paths.filter(isNameable));
  const byName = groupBy(paths, nameOf);
  const textOf = memoize((path: string): string => {
    const text = (paths.has(path) && readSource(index.root, path)) || "";
    return text.slice(0, 1000).includes("\0") ? "" : text;
  });
  const commentsOf = memoize((path: string) => commentBlocks(path, textOf(path)));

  function indexWords(): Map<string, string[]> {
    const files = new Map<string, string[]>();
    for (const path of paths) {
      if (!(hasComments(path) || path.endsWith(".json")) || isProse(path) || isLockfile(path)) continue;
      const lines = textOf(path).split("\n");
      for (const { line, endLine } of commentsOf(path)) lines.fill("", line - 1, endLine);
      for (const word of new Set(lines.join("\n").match(/[A-Za-z_$][\w$]{1,60}/g))) append(files, word, path);
    }
    return files;
  }

  function fileCalled(mention: string, from: string): string | undefined {
    const beside = normalisePath(`${parentOf(from)}/${mention}`);
    if (paths.has(beside) && beside !== from) return beside;
    const tail = mention.replace(/^(\.{0,2}\/)+/, "");
    const fitting = (byName.get(nameOf(tail)) ?? []).filter((path) => path !== from && `/${path}`.endsWith(`/${tail}`));
    const own = fitting.filter((path) => index.roles.distance(path) === 0);
    return nearest(own.length > 0 ? own : fitting, from);
  }

  let words: Map<string, string[]> | undefined;
  return {
    index,
    paths,
    textOf,
    commentsOf,
    declarationsOf: memoize(
      (path) => index.files.get(path)?.declarations ?? anyLanguage.extract(path, textOf(path)).declarations,
    ),
    filesWith: (word) => (words ??= indexWords()).get(word) ?? [],
    fileCalled,
  };
}
