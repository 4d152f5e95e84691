// What a comment stands at, and which other files it reaches.
import { extname } from "node:path";
import type { Declaration } from "../../languages/model.js";
import { unique } from "../../platform/order.js";
import { hasComments, type CommentBlock } from "./comment-blocks.js";
import { declarerOf, filesNamedIn, namesIn } from "./mentions.js";
import { isOwnWork, isProse, type Sources } from "./sources.js";

type Named = Pick<Declaration, "name" | "container" | "kind" | "exported" | "line">;

export interface Site {
  path: string;
  /** What the comment documents, unless that is local to a function. */
  subject?: Named;
  /** What it stands in. */
  holder?: Declaration;
}

const CALLABLE = new Set(["function", "method", "constructor"]);
/** A key of an object, or a field of a struct, with a name that is no plain word. */
const FIELD = /^\s+(?:pub )?([A-Za-z]+[A-Z_]\w+)\??(?::|\s+[\w*[])/;

export function siteOf(sources: Sources, path: string, { line, endLine, isInside }: CommentBlock): Site {
  const declarations = sources.declarationsOf(path).filter(({ local }) => !local);
  const holder = declarations.findLast((one) => one.line < line && endLine <= one.endLine);
  if (isInside) return { path, subject: holder };
  if (holder && CALLABLE.has(holder.kind)) return { path, holder };
  const lines = sources.textOf(path).split("\n");
  let next = endLine;
  while (/^\s*(@|#\[)/.test(lines[next] ?? "")) next++;
  const name = holder && FIELD.exec(lines[next] ?? "")?.[1];
  const field: Named | undefined = name
    ? { name, container: holder.name, kind: "property", exported: true, line: next + 1 }
    : undefined;
  return { path, holder, subject: declarations.find((one) => one.line === next + 1) ?? field };
}

/** The other files that a sentence names, or else those that declare what it names. */
export function othersIn(sources: Sources, sentence: string, { path, subject }: Site): string[] {
  const named = filesNamedIn(sentence).flatMap((mention) => sources.fileCalled(mention, path) ?? []);
  if (named.length > 0) return unique(named);
  // A plain word, such as `init`, may be anyone's.
  const names = namesIn(sentence).filter((name) => name !== subject?.name && /.[A-Z_]/.test(name));
  const fileNamed = (name: string): string | undefined => sources.fileCalled(name + extname(path), path);
  return unique(names.flatMap((name) => declarerOf(sources, name, path) ?? fileNamed(name) ?? []));
}

/** For "keep in sync with the CSS": the one other file that holds the subject's value, or a thing that is quoted. */
export function twinsOf(sources: Sources, sentence: string, { path, subject }: Site): string[] {
  const declaration = subject ? (sources.textOf(path).split("\n")[subject.line - 1] ?? "") : "";
  const needles = [...declaration.matchAll(/["']([^"']{6,})["']/g), ...sentence.matchAll(/`([^`]{6,})`/g)];
  const files = [...sources.paths].filter((file) => file !== path && isOwnWork(sources, file) && !isProse(file));
  return unique(
    needles.flatMap(([, needle = ""]) => {
      const holders = files.filter((file) => hasComments(file) && sources.textOf(file).includes(needle));
      return holders.length === 1 ? holders : [];
    }),
  );
}

/** How many other files of the product may use a declaration. */
export function usersOf({ index, filesWith, textOf }: Sources, { path, subject }: Site): number {
  if (!subject || (index.files.has(path) && !subject.exported && !subject.container)) return 0;
  if (/^\s*private\s/.test(textOf(path).split("\n")[subject.line - 1] ?? "")) return 0;
  return filesWith(subject.name).filter((file) => file !== path && index.roles.isProduct(file)).length;
}
