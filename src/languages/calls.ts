import type { CodeIndex, Declaration } from "./model.js";

export interface Declared {
  path: string;
  declaration: Declaration;
}

/** `reference` is any other use of the value: passed as a callback, read, extended. */
export type UseKind = "call" | "new" | "jsx" | "reference" | "type" | "import";

export interface Use {
  path: string;
  line: number;
  offset: number;
  kind: UseKind;
  /** The member that the code names, where that is one the target implements or is overridden by. */
  via?: string;
  /** The name fits, but the checker could not tell the receiver's type. */
  unconfirmed?: true;
}

/** A call, with the offset of the declaration it reaches in the file `to`. */
export interface Call extends Use {
  to: string;
  toOffset: number;
}

export interface CallFinder {
  usesOf(target: Declared): Use[];
  /** The calls in a declaration's text that reach the project's own code. */
  callsOf(target: Declared): Call[];
  close?(): void;
}

export function isCall({ kind }: Pick<Use, "kind">): boolean {
  return kind === "call" || kind === "new" || kind === "jsx";
}

export function keyOf({ path, declaration }: Declared): string {
  return `${path}:${declaration.offset}`;
}

/** The innermost declaration around an offset, other than one that starts there. */
export function holderAt(index: CodeIndex, path: string, offset: number): Declared | undefined {
  const declaration = index.files.get(path)?.declarations.findLast((at) => at.offset < offset && offset < at.endOffset);
  return declaration && { path, declaration };
}

export function containerOf(index: CodeIndex, { path, declaration }: Declared): Declared | undefined {
  return holderAt(index, path, declaration.offset);
}
