import { sha256 } from "../platform/hash.js";
import { groupBy } from "../platform/order.js";

/** Opens a fingerprint, and says which language made it in which version: `ts.v1:`. */
export type Tag = `${string}:`;

/** cmap 0.3 had one tag for version 1 of both TypeScript and text. */
export const SHARED_TAG = "v1:";

/** A declaration, with its overloads or its getter and setter. */
export interface SymbolFingerprint {
  /** Qualified, as `Class.method`. */
  symbol: string;
  line: number;
  endLine: number;
  /** Of all but its own name, so that it stays the same under a rename. */
  print: string;
  /** Each overload's own, by its parameters' types between commas. */
  overloads?: Record<string, string>;
}

/** A file as its importers see it. */
export interface Surface {
  /** Of the whole file. */
  print: string;
  /** Signatures alone: a function's body is no part of what it exports. */
  exports: { name: string; line: number; print: string }[];
}

/** A place where the code, and no comment, has a word: as a name, a key or in a string. */
export interface Holding {
  line: number;
  /** As a name, as a whole string, or within a longer one. */
  form: "name" | "string" | "part";
  /** The fingerprint of the value that it is given there. */
  value?: string;
  /** That value, if it is a plain one. */
  literal?: string;
  /** The file's constants that the value reads. */
  uses?: string[];
}

/** One file's text, ready to be fingerprinted. */
export interface Outline {
  surface(): Surface;
  /** All that it declares, or those of one name. */
  symbols(name?: string): SymbolFingerprint[];
  /** How often a name is bound in some lesser way: as an import, a parameter, a plain local or an object's key. */
  bindings(name: string): number;
  /** The file's constants that a declaration reads itself. Both are qualified. */
  constants(symbol: string, overload?: string): string[];
  holdings(word: string): Holding[];
}

export function fingerprint(tag: Tag, canonical: string): string {
  return tag + sha256(canonical, 12);
}

/** Words and signs, whatever the space between them. */
export function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+|\S/gu) ?? [];
}

/** One entry for each symbol that is declared more than once in a file. */
export function mergeTwins(tag: Tag, symbols: SymbolFingerprint[]): SymbolFingerprint[] {
  return [...groupBy(symbols, ({ symbol }) => symbol).values()].map((twins) => {
    const fingerprints = twins.map(({ print }) => print).sort();
    const overloads =
      twins[0].overloads && Object.fromEntries(twins.flatMap((one) => Object.entries(one.overloads ?? {})));
    return twins.length > 1 ? { ...twins[0], print: fingerprint(tag, fingerprints.join()), overloads } : twins[0];
  });
}
