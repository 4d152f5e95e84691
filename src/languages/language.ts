// The one way to learn what a file declares, imports and calls, and to fingerprint it.
import type { CallFinder } from "./calls.js";
import type { Outline, Tag } from "./fingerprint.js";
import type { Alias, CodeIndex, FileFacts, IndexedFile, Import } from "./model.js";

/** Each part loads by itself and only when it is needed, so that a warm command loads none. */
export interface Language {
  /** Stored in review records, so it never changes. */
  id: string;
  /** What users call it and its dialects. */
  names: string[];
  /** Raise it whenever the same code would get another fingerprint, so that older records raise no alarm. */
  fingerprintVersion: number;
  matches(path: string): boolean;
  /** Files in languages that cmap cannot read, and that may use this one's code. */
  usedFrom?: RegExp;
  /** The word that exports a declaration, where the language has one. */
  exportMark?: string;
  /** Whether a file may have used one that is now deleted, in a way that leaves no unresolved import of its name. */
  mayHaveUsed?(file: IndexedFile, deleted: string): boolean;
  loadParser(): Promise<Parser>;
  /** Without one, its imports are not read, and every answer about them says so. */
  loadResolver?(tree: ProjectTree): Promise<Resolver>;
  /** `index` holds this language's files alone. */
  loadCalls?(index: CodeIndex): Promise<CallFinder>;
}

export interface Parser {
  extract(path: string, text: string): FileFacts;
  outline(path: string, text: string, tag: Tag): Outline;
  /** What a settings file exports, as far as it is written out. Nothing is run. */
  exportedData?(path: string, text: string): unknown;
  /** Called after a run of `extract`. */
  done?(): void;
}

/** All that resolving an import may look at. */
export interface ProjectTree {
  root: string;
  /** Every file of the project, sorted. */
  paths: readonly string[];
  /** By the file that declares them. */
  aliases: Map<string, Alias[]>;
  /** Imports are resolved again when a file that was read this way changes. */
  readConfig(path: string): string | undefined;
  /** An indexed file. A file's imports are resolved again when any file of its folder has changed. */
  fileAt(path: string): Pick<IndexedFile, "declarations" | "imports" | "exports" | "mentions"> | undefined;
}

/** The project's files that an import names. `unresolved`: it looks local, but no file fits. */
export type Resolution = string[] | "external" | "unresolved";

export interface Resolver {
  (from: string, specifier: string, item: Import): Resolution;
  /** All of a file's implicit imports, where they depend on the project and not on its text alone. */
  implicitImports?(from: string): Import[];
}
