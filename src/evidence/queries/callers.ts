import { containerOf, holderAt, isCall, keyOf, type Declared, type Use, type UseKind } from "../../languages/calls.js";
import { qualifiedName } from "../../languages/model.js";
import { productionFirst, type Roles } from "../../languages/roles.js";
import { readSource } from "../../platform/files.js";
import { memoize } from "../../platform/memo.js";
import { compareText, unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { clip } from "../../platform/text.js";
import { withCallGraph } from "../index/call-graph.js";
import { cut, cutLists, importWarnings, modulesOf, openQuery, symbolRow, totals, unreadWarnings } from "./answer.js";
import type { Answer, Bounded, Located, Query, SymbolRow } from "./answer.js";
import { requireSymbol, type Chosen } from "./symbol.js";

export interface SymbolOptions extends Bounded {
  /** The file, or `file:line`, that declares the symbol, where several do. */
  in?: string;
}

export interface CallOptions extends SymbolOptions {
  /** How many calls away to look: 1 by default, 0 for no limit. */
  depth?: number;
}

export interface Site extends Located {
  line: number;
  /** The declaration that the line stands in, or `(top level)`. */
  name: string;
  kind: UseKind;
  depth: number;
  /** What the line uses, where that is not the symbol asked about: a nearer caller, or a member it implements. */
  via?: string;
  /** The line itself. */
  text: string;
}

export interface CallersResult extends Answer {
  symbol: SymbolRow;
  /** One for each call site: nearest first, then production code before tests. */
  callers: Site[];
  /** Calls of this name on a value whose type is unknown. */
  unconfirmed: Site[];
  /** Other uses, such as being passed as a callback or named in a type. */
  references: Site[];
  /** The files that import or re-export it. */
  importedBy: string[];
  /** The length of each list before the limit. */
  counts: Record<"callers" | "unconfirmed" | "references" | "importedBy", number>;
  /** The modules that hold a caller. */
  modules: string[];
}

export type FoundUse = Use & { depth: number };

export function nearestUsesFirst<T extends FoundUse>({ distance }: Roles, uses: T[]): T[] {
  return uses.toSorted(
    (a, b) =>
      a.depth - b.depth || distance(a.path) - distance(b.path) || compareText(a.path, b.path) || a.offset - b.offset,
  );
}

/** Gives uses their enclosing name and their line's text. */
export function siteMaker({ index, locate }: Query): (use: FoundUse) => Site {
  const linesOf = memoize((path: string) => readSource(index.root, path)?.split("\n") ?? []);
  return ({ path, line, offset, kind, depth, via }) => {
    const holder = holderAt(index, path, offset);
    const name = holder ? qualifiedName(holder.declaration) : "(top level)";
    return { ...locate(path), line, name, kind, depth, via, text: clip(redact(linesOf(path)[line - 1] ?? ""), 100) };
  };
}

/** Why an answer about a symbol may miss something. */
export function symbolWarnings({ index }: Query, { path, declaration, notes }: Chosen, empty: boolean): string[] {
  const mentioning = empty
    ? []
    : unreadWarnings(index, (other) => !!index.files.get(other)?.mentions(declaration.name));
  return unique([...notes, ...mentioning, ...importWarnings(index, [path], empty)]);
}

/** Who calls a function, method, class or component, by the type checker's reading of each name. */
export async function callersOf(project: Project, symbol: string, options: CallOptions = {}): Promise<CallersResult> {
  const { limit = 20, depth: deepest = 1 } = options;
  const query = await openQuery(project);
  const start = requireSymbol(query, symbol, options.in);
  const found: FoundUse[] = [];
  await withCallGraph(query.index, async (graph) => {
    const queue = new Map<string, { target: Declared; depth: number }>([[keyOf(start), { target: start, depth: 1 }]]);
    for (const { target, depth } of queue.values()) {
      for (const use of await graph.usesOf(target)) {
        const calls = isCall(use) && !use.unconfirmed;
        if (depth === 1) found.push({ ...use, depth });
        else if (calls) found.push({ ...use, depth, via: qualifiedName(target.declaration) });
        const holder = calls && depth !== deepest ? holderAt(query.index, use.path, use.offset) : undefined;
        // A field's initialiser runs when its class is made.
        const next = holder?.declaration.kind === "property" ? containerOf(query.index, holder) : holder;
        if (next && !queue.has(keyOf(next))) queue.set(keyOf(next), { target: next, depth: depth + 1 });
      }
    }
  });
  const uses = nearestUsesFirst(query.index.roles, found);
  const callers = uses.filter((use) => isCall(use) && !use.unconfirmed);
  const unconfirmed = uses.filter((use) => use.unconfirmed);
  const references = uses.filter((use) => use.kind === "reference" || use.kind === "type");
  const importedBy = productionFirst(
    query.index.roles,
    unique(uses.flatMap((use) => (use.kind === "import" && use.path !== start.path ? use.path : []))),
  );
  const site = siteMaker(query);
  // The lesser lists get a few rows each, unless they are all there is.
  const few = options.limit ?? (callers.length > 0 ? 3 : 10);
  const answer = totals(callers.length, limit, symbolWarnings(query, start, callers.length === 0));
  const lesser = cutLists({ unconfirmed, references, importedBy }, few);
  return {
    symbol: symbolRow(query, start.path, start.declaration),
    callers: cut(callers, limit).map(site),
    unconfirmed: lesser.unconfirmed.map(site),
    references: lesser.references.map(site),
    importedBy: lesser.importedBy,
    counts: { callers: callers.length, ...lesser.counts },
    modules: modulesOf(query, new Set(callers.map((use) => use.path))),
    ...answer,
    truncated: answer.truncated || lesser.truncated,
  };
}
