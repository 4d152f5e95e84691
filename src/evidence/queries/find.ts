import type { Declared } from "../../languages/calls.js";
import { importersOf, importNameOf, originOf } from "../../languages/import-graph.js";
import {
  DECLARATION_KINDS,
  KIND_NAMES,
  qualifiedName,
  type CodeIndex,
  type Declaration,
} from "../../languages/model.js";
import { readSymbol } from "../../languages/spelling.js";
import { CmapError } from "../../platform/errors.js";
import { compareText } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { nearest } from "../../platform/suggest.js";
import { escapeRegExp } from "../../platform/text.js";
import { cut, openQuery, nonEmpty, symbolRow, totals, unreadWarnings } from "./answer.js";
import type { Answer, Bounded, Query, SymbolRow } from "./answer.js";
import { unindexedWarnings } from "./unread.js";

export interface FindOptions extends Bounded {
  /** A declaration kind, or several with `|` or commas between. */
  kind?: string;
  /** The whole name, in the same letter case. */
  exact?: boolean;
}

export interface FindResult extends Answer {
  query: string;
  matches: SymbolRow[];
  /** With no match: the declared name that was likely meant. */
  suggestion?: string;
}

export function kindFilter(
  typed: string | undefined,
  more: string[] = [],
): (row: { kind: string; kindName?: string }) => boolean {
  if (typed === undefined) return () => true;
  const known = [...DECLARATION_KINDS, ...more, ...KIND_NAMES];
  const spelled = (word: string): string =>
    word
      .trim()
      .toLowerCase()
      .replace(/^(const|let)$/, "variable");
  const kinds = typed.split(/[|,]/).map((word) => known.find((kind) => word && kind.startsWith(spelled(word))));
  if (kinds.every(Boolean)) return ({ kind, kindName = kind }) => kinds.includes(kind) || kinds.includes(kindName);
  const fix = `Use one of: ${known.join(", ")}.`;
  throw new CmapError({ code: "bad-usage", message: `"${typed}" is not a kind of declaration.`, fix });
}

/** 0: the name as typed. 1: but for case or a `#`. 2: its start. 3: a part. Undefined: no match. */
function closeness(declaration: Declaration, wanted: string): number | undefined {
  const dotted = wanted.includes(".");
  // The "!" of a Rust macro is no part of its name, so that of a Ruby method is not asked for either.
  const name = (dotted ? `.${qualifiedName(declaration)}` : declaration.name).replace(/!$/, "");
  const plain = (text: string): string => text.toLowerCase().replaceAll("#", "");
  const same = (a: string, b: string): boolean => (dotted ? a.endsWith(`.${b}`) : a === b);
  if (same(name, wanted)) return 0;
  const [lower, part] = [plain(name), plain(wanted)];
  if (same(lower, part)) return 1;
  return lower.startsWith(part) ? 2 : lower.includes(part) ? 3 : undefined;
}

/** What `export { a as b }` and an unnamed `export default` go by. */
function underOtherNames(index: CodeIndex, name: string): Declared[] {
  return [...index.files.values()].flatMap(({ path }) => {
    const named = importNameOf(path) === name;
    const origin = index.files.get(path)?.mentions(name) ? originOf(index, path, name) : undefined;
    const home = origin ?? (named ? { path, name: "default" } : undefined);
    const declaration =
      home && index.files.get(home.path)?.declarations.find((at) => at.name === home.name && !at.container);
    return declaration ? [{ path: home.path, declaration }] : [];
  });
}

/** What `list.NewCmdList` or `rich.console.Console.print` means: the first parts are folders and files. */
function underPackage(index: CodeIndex, typed: string): (Declared & { fit: number })[] {
  const parts = typed.split(".");
  if (parts.length < 2) return [];
  return [...index.files.values()].flatMap((file) => {
    if (!file.mentions(parts.at(-1) ?? "")) return [];
    const steps = file.path
      .replace(/\.\w+$/, "")
      .replaceAll("-", "_")
      .split("/");
    return file.declarations.flatMap((declaration) => {
      const own = `.${qualifiedName(declaration)}`;
      const isMeant =
        typed.endsWith(own) &&
        typed
          .slice(0, -own.length)
          .split(".")
          .every((part) => part === "crate" || steps.includes(part));
      return isMeant ? { path: file.path, declaration, fit: 0 } : [];
    });
  });
}

/** The declarations called `wanted`, at most `loosest` from it, with the likeliest meaning first. */
export function declarationsNamed(index: CodeIndex, names: string[], loosest: number): (Declared & { fit: number })[] {
  const pattern = new RegExp(names.map((name) => escapeRegExp(name.replace(/^.*[.#]/, ""))).join("|"), "i");
  const found: (Declared & { fit: number })[] = [];
  for (const file of index.files.values()) {
    for (const declaration of file.mayDeclare(pattern) ? file.declarations : []) {
      const fit = Math.min(...names.map((name) => closeness(declaration, name) ?? Infinity));
      if (fit <= loosest) found.push({ path: file.path, declaration, fit });
    }
  }
  for (const name of names) {
    if (!found.some(({ fit }) => fit === 0)) found.push(...underPackage(index, name));
    if (found.some(({ declaration }) => closeness(declaration, name) === 0)) continue;
    for (const match of underOtherNames(index, name)) {
      const known = found.find(({ declaration }) => declaration === match.declaration);
      if (known) known.fit = 0;
      else found.push({ ...match, fit: 0 });
    }
  }
  const ranked = found.map((match) => {
    const { path, declaration, fit } = match;
    const { local, container, exported, kind } = declaration;
    const depth = kind === "property" || kind === "constructor" ? 4 : local ? 3 : container ? 2 : exported ? 0 : 1;
    const users = importersOf(index, path).length;
    return {
      match,
      key: [Math.min(fit, 2), index.roles.distance(path), depth, fit, +/\.d\.[cm]?ts$/.test(path), -users],
    };
  });
  const order = (a: number[], b: number[]): number => a.map((value, at) => value - (b[at] ?? 0)).find(Boolean) ?? 0;
  return ranked
    .sort((a, b) => order(a.key, b.key) || compareText(a.match.path, b.match.path))
    .map(({ match }) => match);
}

export function nearestDeclared(index: CodeIndex, typed: string): string | undefined {
  const spell = typed.includes(".") ? qualifiedName : ({ name }: Declaration) => name;
  return nearest(typed, new Set([...index.files.values()].flatMap((file) => file.declarations.map(spell))));
}

export function isOverload({ parameters }: Declaration, overload?: string): boolean {
  return !parameters || overload === undefined || parameters.join() === overload;
}

export function find(query: Query, name: string, { kind, exact, limit = 15 }: FindOptions): FindResult {
  const names = name.split("|").flatMap((part) => readSymbol(part).name || []);
  nonEmpty(names.join(""), "name");
  const wanted = kindFilter(kind);
  const found = declarationsNamed(query.index, names, exact ? 0 : 3).filter(
    ({ declaration }) => wanted(declaration) && isOverload(declaration, readSymbol(name).overload || undefined),
  );
  const hit = found[0]?.fit === 0;
  const suggestion = found.length === 0 ? nearestDeclared(query.index, name) : undefined;
  return {
    query: name,
    matches: cut(found, limit).map(({ path, declaration }) => symbolRow(query, path, declaration)),
    suggestion: suggestion === name ? undefined : suggestion,
    ...totals(
      found.length,
      limit,
      hit ? [] : [...unreadWarnings(query.index, () => true), ...unindexedWarnings(query.index, names)],
    ),
  };
}

/** The declarations whose name holds `name` (`a|b` for either, `Class.method` for a member), the best fit first. */
export async function findSymbols(project: Project, name: string, options: FindOptions = {}): Promise<FindResult> {
  return find(await openQuery(project), name, options);
}
