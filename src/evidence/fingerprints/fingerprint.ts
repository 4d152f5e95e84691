import { sha256 } from "../../platform/hash.js";

/** Raise it whenever the same code would get another fingerprint, so that older records raise no alarm. */
const METHOD = "v1:";

/** A declaration, with its overloads or its getter and setter. */
export interface SymbolPrint {
  /** Qualified, as `Class.method`. */
  symbol: string;
  line: number;
  endLine: number;
  /** Of all but its own name, so that it stays the same under a rename. */
  print: string;
}

/** What one file says of one name. */
export interface NameUse {
  declared: SymbolPrint[];
  /** How often it is bound in some lesser way: as an import, a parameter, a plain local or an object's key. */
  bound: number;
}

/** A file as its importers see it. */
export interface Surface {
  /** Of the whole file. */
  print: string;
  /** Signatures alone: a function's body is no part of what it exports. */
  exports: { name: string; line: number; print: string }[];
}

/** One file's text, ready to be fingerprinted. */
export interface Outline {
  surface(): Surface;
  use(name: string): NameUse;
  symbols(): SymbolPrint[];
}

export function fingerprint(canonical: string): string {
  return METHOD + sha256(canonical, 12);
}

export function isComparable(recorded: string): boolean {
  return recorded.startsWith(METHOD);
}

/** A fingerprint made by another method says nothing about the code. */
export function hasMoved(recorded: string, now: string): boolean {
  return isComparable(recorded) && recorded !== now;
}

/** The name without what holds it. */
export function bareName(symbol: string): string {
  return symbol.slice(symbol.lastIndexOf(".") + 1);
}

/** Words and signs, whatever the space between them. */
export function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+|\S/gu) ?? [];
}

/** One entry for each symbol that is declared more than once in a file. */
export function mergeTwins(symbols: SymbolPrint[]): SymbolPrint[] {
  const merged = new Map<string, SymbolPrint[]>();
  for (const one of symbols) merged.set(one.symbol, [...(merged.get(one.symbol) ?? []), one]);
  return [...merged.values()].flatMap(([first, ...rest]) => {
    if (!first || rest.length === 0) return first ?? [];
    const prints = [first, ...rest].map(({ print }) => print);
    return { ...first, print: fingerprint(prints.sort().join()) };
  });
}
