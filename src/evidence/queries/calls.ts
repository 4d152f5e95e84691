import { containerOf, holderAt, isCall, keyOf, type Declared, type Use } from "../../languages/calls.js";
import { qualifiedName, type CodeIndex } from "../../languages/model.js";
import type { Project } from "../../platform/project.js";
import { withCallGraph } from "../index/call-graph.js";
import { cut, importWarnings, modulesOf, openQuery, symbolRow, totals } from "./answer.js";
import type { Answer, Bounded, SymbolRow } from "./answer.js";
import { siteMaker, symbolWarnings, type CallOptions, type Site } from "./callers.js";
import { requireSymbol } from "./symbol.js";

export interface Callee extends SymbolRow {
  depth: number;
  /** The declaration that calls it, and the lines where it does. */
  from: string;
  callLines: number[];
  /** The name fits, and no more is known. */
  unconfirmed?: true;
}

export interface CallsResult extends Answer {
  symbol: SymbolRow;
  /** One for each of the project's declarations that is called, nearest first. */
  calls: Callee[];
  modules: string[];
}

export interface PathResult extends Answer {
  from: SymbolRow;
  to: SymbolRow;
  /** The call sites of a shortest chain, in order, each `via` what it calls; none if there is no chain. */
  steps: Site[];
}

const holds = (outer: Declared, path: string, offset: number): boolean =>
  outer.path === path && outer.declaration.offset <= offset && offset < outer.declaration.endOffset;

/** The code that runs when a declaration is called: for a class, its constructor. */
function bodyOf(index: CodeIndex, callee: Declared): Declared | undefined {
  if (callee.declaration.kind !== "class") return callee;
  const container = qualifiedName(callee.declaration);
  const declaration = index.files
    .get(callee.path)
    ?.declarations.find((at) => at.kind === "constructor" && at.container === container);
  return declaration && { path: callee.path, declaration };
}

/** What a declaration calls, makes or renders within the project. */
export async function callsFrom(project: Project, symbol: string, options: CallOptions = {}): Promise<CallsResult> {
  const { limit = 30, depth: deepest = 1 } = options;
  const query = await openQuery(project);
  const { index } = query;
  const start = requireSymbol(query, symbol, options.in);
  const callees = new Map<string, Callee>();
  await withCallGraph(index, async (graph) => {
    const queue: { caller: Declared; depth: number }[] = [{ caller: start, depth: 1 }];
    for (const { caller, depth } of queue) {
      const from = qualifiedName(caller.declaration);
      for (const { to: path, toOffset, line, unconfirmed } of await graph.callsOf(caller)) {
        const declaration = index.files.get(path)?.declarations.find((each) => each.offset === toOffset);
        if (!declaration || (declaration.local && holds(caller, path, toOffset - 1))) continue;
        const known = callees.get(keyOf({ path, declaration }));
        if (known?.from === from && !known.callLines.includes(line)) known.callLines.push(line);
        if (known && !unconfirmed) known.unconfirmed = undefined;
        if (known) continue;
        callees.set(keyOf({ path, declaration }), {
          ...symbolRow(query, path, declaration),
          depth,
          from,
          callLines: [line],
          unconfirmed,
        });
        const body = depth === deepest || unconfirmed ? undefined : bodyOf(index, { path, declaration });
        if (body && keyOf(body) !== keyOf(start)) queue.push({ caller: body, depth: depth + 1 });
      }
    }
  });
  const calls = [...callees.values()];
  const unresolved = index.files.get(start.path)?.imports.filter((item) => item.unresolved) ?? [];
  const warnings = unresolved.map(
    ({ line, specifier }) => `${start.path}:${line}: "${specifier}" is unresolved, so calls into it are missed.`,
  );
  return {
    symbol: symbolRow(query, start.path, start.declaration),
    calls: cut(calls, limit),
    modules: modulesOf(query, new Set(calls.map((callee) => callee.path))),
    ...totals(calls.length, limit, [...start.notes, ...warnings, ...importWarnings(index, [start.path], false)]),
  };
}

/** A shortest chain of calls from one symbol to another. It is sought backwards, which sees through interfaces. */
export async function callPath(
  project: Project,
  from: string,
  to: string,
  { limit = 0 }: Bounded = {},
): Promise<PathResult> {
  const query = await openQuery(project);
  const { index } = query;
  const [source, goal] = [requireSymbol(query, from), requireSymbol(query, to)];
  const chain = await withCallGraph(index, async (graph): Promise<Use[]> => {
    const queue: { target: Declared; after: Use[] }[] = [{ target: goal, after: [] }];
    const seen = new Set([keyOf(goal)]);
    for (const { target, after } of queue) {
      for (const use of await graph.usesOf(target)) {
        if (!isCall(use) || use.unconfirmed) continue;
        const steps = [{ ...use, via: qualifiedName(target.declaration) }, ...after];
        if (holds(source, use.path, use.offset)) return steps;
        // A call in a nested function counts for the functions around it, as it does in `calls`.
        let holder = holderAt(index, use.path, use.offset);
        for (; holder; holder = holder.declaration.local && containerOf(index, holder)) {
          if (!seen.has(keyOf(holder))) queue.push({ target: holder, after: steps });
          seen.add(keyOf(holder));
        }
      }
    }
    return [];
  });
  const site = siteMaker(query);
  return {
    from: symbolRow(query, source.path, source.declaration),
    to: symbolRow(query, goal.path, goal.declaration),
    steps: cut(chain, limit).map((use, at) => site({ ...use, depth: at + 1 })),
    ...totals(chain.length, limit, [...source.notes, ...symbolWarnings(query, goal, chain.length === 0)]),
  };
}
