import { isCall } from "../../languages/calls.js";
import { qualifiedName } from "../../languages/model.js";
import type { Project } from "../../platform/project.js";
import { withCallGraph } from "../index/call-graph.js";
import { filesReaching, isTestFile, nearestFirst, holdsTests } from "../index/reach.js";
import { importReason, readsAsPath, testRows, type AffectedTest } from "./affected.js";
import { cutLists, importWarnings, modulesOf, openQuery, requireFile, symbolRow } from "./answer.js";
import type { Answer, Located, Query, SymbolRow } from "./answer.js";
import { nearestUsesFirst, siteMaker, symbolWarnings } from "./callers.js";
import type { FoundUse, Site, SymbolOptions } from "./callers.js";
import { requireSymbol } from "./symbol.js";
import { symbolReach, type ReachedFile } from "./symbol-reach.js";
import { testWarnings } from "./test-warnings.js";

export interface ImpactResult extends Answer, Located {
  /** Absent where a file was asked about. */
  symbol?: SymbolRow;
  /** For a symbol, every use that leads to it, at any depth. For a file, the calls of its code from other files. */
  callers: Site[];
  /** The files reached, other than tests, nearest first. */
  files: (Located & { hops: number })[];
  tests: AffectedTest[];
  modules: string[];
  /** Runs the listed tests. */
  command?: string;
  /** The length of each list before the limit. */
  counts: Record<"callers" | "files" | "tests", number>;
}

interface Impact {
  path: string;
  symbol?: SymbolRow;
  uses: FoundUse[];
  reached: ReachedFile[];
  warnings: string[];
}

async function fromFile({ index }: Query, path: string): Promise<Impact> {
  const callable = (index.files.get(path)?.declarations ?? []).filter(
    ({ exported, kind }) => exported && /^(function|class|method|variable)$/.test(kind),
  );
  const uses: FoundUse[] = [];
  await withCallGraph(index, async (graph) => {
    for (const declaration of callable) {
      for (const use of await graph.usesOf({ path, declaration })) {
        if (use.path !== path && isCall(use) && !use.unconfirmed)
          uses.push({ ...use, depth: 1, via: qualifiedName(declaration) });
      }
    }
  });
  const reached = filesReaching(index, [path]).map((file) => ({ ...file, reason: importReason(file) }));
  return { path, uses, reached, warnings: importWarnings(index, [path], reached.length === 1) };
}

async function fromSymbol(query: Query, name: string, within?: string): Promise<Impact> {
  const chosen = requireSymbol(query, name, within);
  const { steps, files } = await symbolReach(query.index, chosen);
  const uses = steps.flatMap(({ use, target, depth }) =>
    use.unconfirmed ? [] : [{ ...use, depth, via: depth > 1 ? qualifiedName(target.declaration) : use.via }],
  );
  const symbol = symbolRow(query, chosen.path, chosen.declaration);
  return {
    path: chosen.path,
    symbol,
    uses,
    reached: files,
    warnings: symbolWarnings(query, chosen, steps.length === 0),
  };
}

/** All that a change to a symbol or file can reach, with no limit on depth: callers, files, tests and modules. */
export async function impactOf(project: Project, target: string, options: SymbolOptions = {}): Promise<ImpactResult> {
  const { limit = 10 } = options;
  const query = await openQuery(project);
  const { index, locate } = query;
  const { path, symbol, uses, reached, warnings } = readsAsPath(query, target)
    ? await fromFile(query, requireFile(query, target))
    : await fromSymbol(query, target, options.in);
  const tests = nearestFirst(
    reached.filter((file) => holdsTests(index, file.path)),
    [path],
  );
  const files = reached.filter((file) => file.path !== path && !isTestFile(index, file.path));
  const callers = nearestUsesFirst(index.roles, uses).sort(
    (a, b) => index.roles.distance(a.path) - index.roles.distance(b.path),
  );
  const paths = reached.map((file) => file.path);
  const shown = cutLists({ callers, files, tests }, limit);
  return {
    ...locate(path),
    symbol,
    ...shown,
    callers: shown.callers.map(siteMaker(query)),
    files: shown.files.map((file) => ({ ...locate(file.path), hops: file.hops })),
    ...testRows(query, shown.tests),
    modules: modulesOf(query, [path, ...paths]),
    warnings: [...warnings, ...testWarnings(index, symbol ? [] : [path], paths, shown.tests)],
  };
}
