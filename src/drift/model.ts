import type { Finding } from "../context/model.js";
import type { Change } from "../inbox/change.js";
import { compareText } from "../platform/order.js";
import type { Scope, Statement } from "./scopes.js";

/** Broken: the doc states something false. Changed: it may. Touched: other code of the module changed. */
export type Grade = "broken" | "changed" | "touched";

/** A place in the code. For what is gone, where it was. */
export interface CodePlace {
  path: string;
  line?: number;
}

/** A fact that should not be acted on blindly. */
export interface Doubt {
  /** The id of a constraint, trap, decision or verify command; else `section:Purpose`, `path:src/a` or `depends_on:b`. */
  fact: string;
  grade: "broken" | "changed";
  /** Nothing is known to have changed: the record that would tell cannot be read. */
  unchecked?: true;
  /** A few words, such as "`parse` is gone". */
  reason: string;
  module?: string;
  /** The doc, and its line. */
  path: string;
  line: number;
  source: CodePlace;
}

export interface DriftFinding extends Finding, Omit<Doubt, "path" | "line"> {
  path: string;
  line: number;
  /** The fact's own words, cut to a line. */
  factText?: string;
  /** The commit that did it. Absent if it is not committed yet, or git does not know. */
  commit?: string;
  /** What `propose fixes` would file. */
  repair?: Change;
}

export interface ExportChanges {
  removed: string[];
  /** These have a new signature. */
  changed: string[];
  added: string[];
}

/** A name in a doc, and what it was found to mean. */
export interface DocName {
  name: string;
  /** The doc, and its line. */
  path: string;
  line: number;
  /** The files that are watched for it. With none, it resolves to nothing. */
  files: string[];
  /** The constants that it reads, which are watched with it. */
  constants: string[];
  /** It stands under a fact's `Symbols`, so it was meant to name code. */
  inSymbols?: true;
  /** The doc states one value, and the code has another at this place. A string of the code is not given. */
  otherValue?: { stated: string; value?: string; path: string; line: number };
}

export interface ModuleDrift {
  id: string;
  /** The worst grade. `unwatched`: no review record or no code on the disk, and nothing wrong that can be seen without one. */
  grade: Grade | "current" | "unwatched";
  /** `names`: only what accepted candidates named. `all`: since `freshness mark-reviewed`. */
  watched: "all" | "names" | "nothing";
  reviewer?: string;
  reviewedAt?: string;
  /** Owned code that was changed, added or removed since the review. */
  touched: string[];
  /** How its exports differ from the review's, where they do. Only a change that bears on a fact is a finding too. */
  exports?: ExportChanges;
  /** Code that the doc has come to name since the review, and that nothing watches until the next one. */
  unrecorded: string[];
}

export interface DriftReport {
  modules: ModuleDrift[];
  /** Broken first, then by place. */
  findings: DriftFinding[];
  /** Review records that cannot be read. */
  problems: Finding[];
}

/** What a doc named and the code has lost. */
export type Loss =
  | { kind: "symbol"; word: string; symbol: string; print: string }
  | { kind: "file" | "link" | "path" | "scope"; word: string }
  | { kind: "script"; word: string; script: string; command?: string };

/** What a check finds, before git is asked about it. */
export interface Suspicion extends Pick<Doubt, "grade" | "reason" | "line" | "source"> {
  code: string;
  scope: Scope;
  statement: Pick<Statement, "id" | "text">;
  /** The reason in full, where it has more to say. */
  message?: string;
  /** What the code is now, which tells a further change from an earlier one. */
  state?: string;
  /** Whether a version of the source file already shows the change. */
  shownBy: (text: string | undefined) => boolean | Promise<boolean>;
  loss?: Loss;
  repair?: Change;
}

export function toDoubt({ scope, statement, grade, reason, line, source }: Suspicion): Doubt {
  return { fact: statement.id, grade, reason, module: scope.module?.id, path: scope.path, line, source };
}

/** Broken first, then by place. */
export function inOrder<T extends Doubt>(found: T[]): T[] {
  return found.toSorted((a, b) => compareText(a.grade, b.grade) || compareText(a.path, b.path) || a.line - b.line);
}
