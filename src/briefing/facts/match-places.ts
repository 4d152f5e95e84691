import { normaliseSymbol } from "../../context/scope.js";
import { covers } from "../../graph/ownership.js";
import { tailsOf } from "../../graph/rank-paths.js";
import { bareName } from "../../languages/bare-name.js";
import { unique } from "../../platform/order.js";
import { foldersAbove, isWithin, parentOf } from "../../platform/paths.js";
import type { FactIndex } from "./fact-index.js";

/** A file that the work touches, or is likely to. */
export interface FileAtHand {
  path: string;
  owners: string[];
  /** From 0 to 1, for a file that is only a guess. */
  likelihood?: number;
  /** At least those of `wanted` that it declares, or of those the ones that the work changed. */
  declares?: (wanted: string[]) => string[];
  text?: string;
}

/** A file or folder that facts are scoped to, and where it is now. */
export interface Move {
  from: string;
  to: string;
}

/** A fact that is tied to a file or symbol. */
export interface PlaceMatch {
  at: number;
  relevance: "scoped" | "named";
  /** 1 for the file or symbol itself, and less for each step out to a folder or glob. */
  closeness: number;
}

const isCompound = (name: string): boolean => /[a-z][A-Z]|\w[._]\w/.test(name);

/** The keys of a table that name something which the file declares. */
function declaredKeys(index: FactIndex, table: "symbols" | "mentions", { declares, text = "" }: FileAtHand): string[] {
  if (!declares || index.table(table).size === 0) return [];
  const names = new Set(declares([...index.table(table).keys()].map(bareName)));
  return [...index.table(table).keys()].filter((key) => {
    const cut = key.lastIndexOf(".");
    // A method's type may be declared elsewhere, as in Go and Rust.
    return (
      names.has(key.slice(cut + 1)) &&
      (cut < 0 ||
        key
          .slice(0, cut)
          .split(".")
          .every((part) => text.includes(part)))
    );
  });
}

function matchesOf(facts: number[], relevance: PlaceMatch["relevance"], closeness: number): PlaceMatch[] {
  return facts.map((at) => ({ at, relevance, closeness }));
}

/** The paths and globs that a scope could hold a file by, each with its {@link PlaceMatch.closeness}. */
function patternsHolding(index: FactIndex, path: string): [pattern: string, closeness: number][] {
  const folders = foldersAbove(parentOf(path));
  const closenessOf = (pattern: string): number =>
    pattern === path ? 1 : (0.5 * pattern.split("/").filter((part) => !/^\.$|\*\*/.test(part)).length) / folders.length;
  const patterns = unique([path, ...folders, ...index.header.globs.filter((glob) => covers(glob, path))]);
  return patterns.map((pattern) => [pattern, closenessOf(pattern)]);
}

/** The facts whose scope holds a file, or held it before it moved, and those that name it or what it declares. */
export function matchFile(index: FactIndex, file: FileAtHand, moves: Move[] = []): PlaceMatch[] {
  const { path, owners } = file;
  const former = moves
    .filter(({ to }) => isWithin(path, to))
    .flatMap(({ from, to }) =>
      patternsHolding(index, from + path.slice(to.length)).filter(([pattern]) => isWithin(pattern, from)),
    );
  const patterns = [...patternsHolding(index, path), ...former];
  const isOwn = (at: number): boolean => {
    const { modules } = index.fact(at);
    return modules.length === 0 || modules.some((id) => owners.includes(id));
  };
  // A fact that names its files means the symbol in those, and a short name could be any module's.
  const bySymbol = declaredKeys(index, "symbols", file).flatMap((key) =>
    index.find("symbols", key).filter((at) => {
      const { appliesTo } = index.fact(at);
      return appliesTo.length > 0 ? appliesTo.some((pattern) => covers(pattern, path)) : isCompound(key) || isOwn(at);
    }),
  );
  const naming = (keys: string[], isPlain: (key: string) => boolean): number[] =>
    keys.flatMap((key) => index.find("mentions", key).filter((at) => !isPlain(key) || isOwn(at)));
  const byName = naming(tailsOf(path), (key) => key !== path && !key.includes("/"));
  const byMention = naming(declaredKeys(index, "mentions", file), (key) => !isCompound(key));
  // Quicker than spreading, on the thousands of facts that a busy file may have.
  const matches = matchesOf(bySymbol, "scoped", 1).concat(
    ...patterns.map(([pattern, closeness]) => matchesOf(index.find("paths", pattern), "scoped", closeness)),
    matchesOf(byName, "named", 1),
    matchesOf(byMention, "named", 0.9),
  );
  // Another memory's `src/index.ts` or `parse` is not this one's.
  return index.header.folders.length > 0
    ? matches.filter(({ at }) => isWithin(path, index.fact(at).within ?? "."))
    : matches;
}

/** The facts on the symbols that a task spells out. A plain word is left to {@link matchWords}. */
export function matchSymbols(index: FactIndex, task: string): PlaceMatch[] {
  const typed = [...task.matchAll(/(`?)([A-Za-z_$][\w$]*(?:(?:\.|::|#)[\w$]+)*)(\(?)/g)];
  const names = new Set(
    typed.flatMap(([, tick, name = "", call]) => (tick || call || isCompound(name) ? normaliseSymbol(name) : [])),
  );
  const found = (table: "symbols" | "mentions"): number[] =>
    [...index.table(table)].flatMap(([key, facts]) =>
      !key.includes("/") && (names.has(key) || (isCompound(bareName(key)) && names.has(bareName(key)))) ? facts : [],
    );
  return names.size === 0
    ? []
    : [...matchesOf(found("symbols"), "scoped", 1), ...matchesOf(found("mentions"), "named", 1)];
}
