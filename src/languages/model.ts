// Paths are root-relative with `/`; lines are 1-based and inclusive.
import type { Roles } from "./roles.js";

export const DECLARATION_KINDS = [
  "function",
  "class",
  "interface",
  "type",
  "enum",
  "variable",
  "namespace",
  "method",
  "constructor",
  "property",
] as const;

export type DeclarationKind = (typeof DECLARATION_KINDS)[number];

/** What some languages call a declaration of one of those kinds. */
export const KIND_NAMES = ["struct", "union", "record", "trait", "module", "macro", "field", "variant"] as const;

export type KindName = (typeof KIND_NAMES)[number];

/** Overloads, and a getter with its setter, are one declaration. A variable that holds a function is a function. */
export interface Declaration {
  name: string;
  kind: DeclarationKind;
  /** Its own language's word for it, where that is not `kind`: a Go `class` is a `struct`. */
  kindName?: KindName;
  /** For a member: its container is exported and it is not private. */
  exported: boolean;
  /** The dotted name of what holds it: a class, interface, object, namespace or function. */
  container?: string;
  /** Declared inside a function body. */
  local?: true;
  /** The line of its name. */
  line: number;
  endLine: number;
  /** Where its name starts and where it ends, in characters of the decoded text. */
  offset: number;
  endOffset: number;
  /** Their types, in a language whose overloads are each a declaration. */
  parameters?: string[];
}

/** `name` is the other file's: an export, `default`, or `*` for the whole module. `as` is the name it gets here. */
export interface ImportedName {
  name: string;
  as?: string;
}

export interface Import {
  specifier: string;
  line: number;
  kind: "static" | "dynamic" | "require" | "reexport";
  typeOnly: boolean;
  /** The specifier is a glob. `filter` is a regular expression as written; `computed`: each `*` stands for a value. */
  pattern?: { except?: string[]; filter?: string; computed?: true };
  /** None for an import made for its side effects. */
  names: ImportedName[];
  /** The project files it names, which may be assets. None for a package, and when unresolved. */
  paths: string[];
  /** It looks local, but no file fits. */
  unresolved?: true;
  /** No statement says it: it is the file's own package, or a path that is spelled out where it is used. */
  implicit?: true;
  /** Only the tests within the file need it. */
  inTest?: true;
}

/** An Express or Hono registration. With `mounts`, it hangs that router under `url`. */
export interface Endpoint {
  method: string;
  url: string;
  line: number;
  /** The variable that holds the router. */
  router: string;
  handler?: string;
  mounts?: string;
}

/** A bundler's alias, or Rust's `#[path]`. `replacement` is root-relative where `local`, else another specifier. */
export interface Alias {
  find: string;
  pattern: boolean;
  replacement: string;
  local: boolean;
}

/** A file with a syntax error is indexed as far as it parses; the others are skipped. */
export interface FileProblem {
  reason: "syntax-error" | "too-large" | "minified" | "binary" | "too-deep" | "unreadable";
  line?: number;
}

/** The small facts about a file, which are read with the index itself. */
export interface FileTraits {
  problem?: FileProblem;
  directive?: "use client" | "use server";
  /** It declares globals or augments a module, so the type checker must always see it. */
  ambient?: true;
  /** Source with tests of its own, as Rust has. */
  holdsTests?: true;
  aliases?: Alias[];
  /** How many of its local imports were resolved, and how many were not. */
  resolved?: number;
  unresolved?: number;
}

/** How a file meets the others. */
export interface ModuleFacts {
  imports: Import[];
  /** Exported name and local name. Re-exports from another file are among `imports`. */
  exports: [exported: string, local: string][];
  endpoints: Endpoint[];
}

/** All that the index knows of one file, from its text alone. */
export interface FileFacts extends ModuleFacts {
  traits: FileTraits;
  declarations: Declaration[];
  identifiers: string[];
}

export const NO_FACTS: FileFacts = {
  traits: {},
  declarations: [],
  identifiers: [],
  imports: [],
  exports: [],
  endpoints: [],
};

export interface IndexedFile extends Readonly<ModuleFacts> {
  readonly path: string;
  /** Of its bytes. */
  readonly hash: string;
  readonly traits: FileTraits;
  /** In source order. Decoded on first use, as are the imports. */
  readonly declarations: Declaration[];
  /** The project files it imports or re-exports at run time. */
  readonly dependencies: string[];
  /** Those it takes only types from. */
  readonly typeDependencies: string[];
  /** Whether its code holds this identifier. */
  mentions(identifier: string): boolean;
  /** A quick test that is true for at least the files with a declaration whose name matches. */
  mayDeclare(pattern: RegExp): boolean;
}

export interface CodeIndex {
  readonly root: string;
  /** Every file of the project, in any language, sorted. */
  readonly paths: readonly string[];
  /** The files of the languages in the registry, in path order. */
  readonly files: ReadonlyMap<string, IndexedFile>;
  readonly roles: Roles;
  /** Changes whenever the code or what its imports mean does. */
  readonly fingerprint: string;
}

/** `Class.method`, or the bare name at the top of a file. */
export function qualifiedName({ name, container }: Pick<Declaration, "name" | "container">): string {
  return container ? `${container}.${name}` : name;
}

/** The aliases of the files that declare any. */
export function aliasesOf(files: Iterable<Pick<IndexedFile, "path" | "traits">>): Map<string, Alias[]> {
  return new Map([...files].flatMap(({ path, traits }) => (traits.aliases ? [[path, traits.aliases]] : [])));
}

export function skipped(reason: FileProblem["reason"]): FileFacts {
  return { ...NO_FACTS, traits: { problem: { reason } } };
}
