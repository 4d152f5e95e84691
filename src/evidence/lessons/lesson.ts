import type { Commit } from "../history.js";

/** Something that the project says of itself, and that its code does not show. */
export interface Lesson {
  kind: "constraint" | "trap" | "decision";
  origin: "comment" | "commit" | "revert" | "generated" | "lint";
  /** The project's words, after a label that says what they are about where they do not. Not redacted. */
  text: string;
  /** Files, folders and globs. None for the whole project. */
  appliesTo: string[];
  symbols?: string[];
  /** `commit 1101d355`, or a path. */
  source: string;
  /** A quote's source is a commit's hash, a path or `path:line`. */
  quotes: { source: string; text: string }[];
  /** From 0 to 1: how likely a reader is to keep it. */
  score: number;
}

export function citing({ hash }: Commit, texts: string[]): Pick<Lesson, "source" | "quotes"> {
  const source = hash.slice(0, 8);
  return { source: `commit ${source}`, quotes: texts.map((text) => ({ source, text })) };
}
