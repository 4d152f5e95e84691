import type { Declared } from "../../languages/calls.js";
import { dependentsOf, originsOf, type Origin } from "../../languages/import-graph.js";
import type { CodeIndex, IndexedFile, Import } from "../../languages/model.js";
import { append, compareText, groupBy } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { countTokens } from "../../platform/tokens.js";
import { pageRank } from "../index/rank.js";
import { cut, importWarnings, openQuery, requireFile, symbolRow, totals } from "./answer.js";
import type { Answer, Bounded, Located, SymbolRow } from "./answer.js";

export interface HubsResult extends Answer {
  hubs: (Located & { rank: number; dependents: number })[];
}

export interface SymbolsResult extends Answer {
  /** `users` counts the files that import it. */
  symbols: (SymbolRow & { rank: number; users: number })[];
}

export interface MapOptions extends Bounded {
  /** The budget for `text`, in o200k tokens. */
  tokens?: number;
  /** Files to rank the rest from. */
  focus?: string[];
}

export interface MapResult extends Answer {
  focus: string[];
  budget: number;
  tokens: number;
  files: (Located & { symbols: Pick<SymbolRow, "name" | "kind" | "kindName" | "line">[] })[];
  text: string;
}

type Ranked = Declared & { rank: number; users: number };

/** Every file names a few common types, which would crowd out the code that does the work. */
const TYPE_WEIGHT = 0.3;

const rounded = (rank: number): number => Number(rank.toPrecision(4));

/** A Go import names a whole package, so what it takes is what the importing file mentions. */
function takenBy(index: CodeIndex, file: IndexedFile, item: Import): Pick<Origin, "path" | "name">[] {
  if (!file.path.endsWith(".go")) return originsOf(index, item);
  return item.paths.flatMap((path) =>
    (index.files.get(path)?.declarations ?? []).flatMap(({ name, container, local, exported }) =>
      !container && !local && (exported || item.implicit) && file.mentions(name) ? { path, name } : [],
    ),
  );
}

/** Each file's rank flows to the names it imports, followed through barrels to where they are declared. */
function rankSymbols(index: CodeIndex, focus?: string[]): Ranked[] {
  const taken = new Map(
    [...index.files.values()].map((file) => [
      file.path,
      file.imports.flatMap((item) =>
        item.kind === "reexport"
          ? []
          : takenBy(index, file, item).map((origin) => ({ ...origin, typeOnly: item.typeOnly })),
      ),
    ]),
  );
  const edgesOf = (path: string): string[] => [
    ...new Set(taken.get(path)?.flatMap((origin) => (origin.typeOnly ? [] : origin.path))),
  ];
  const ranks = pageRank(index, { focus, edgesOf, bothWays: !!focus });
  const shares = new Map<string, number[]>();
  for (const [path, origins] of taken) {
    // The root keeps a file that imports one name from outweighing ten that import many.
    const share = (ranks.get(path) ?? 0) / Math.sqrt(origins.length) / (focus && !focus.includes(path) ? 10 : 1);
    for (const origin of origins)
      append(shares, `${origin.path}\0${origin.name}`, origin.typeOnly ? share * TYPE_WEIGHT : share);
  }
  const ranked = [...index.files.values()].flatMap(({ path, declarations }) => {
    const top = groupBy(
      declarations.filter((each) => !each.container && !each.local),
      (each) => each.name,
    );
    const own = ((ranks.get(path) ?? 0) * (focus?.includes(path) ? 1 : 0.02)) / top.size;
    return [...top.values()].flatMap(([declaration]) => {
      const received = shares.get(`${path}\0${declaration.name}`) ?? [];
      const rank = received.reduce((sum, share) => sum + share, declaration.exported ? own : own / 10);
      return rank > 0
        ? [{ path, declaration, rank: index.roles.distance(path) > 0 ? rank / 10 : rank, users: received.length }]
        : [];
    });
  });
  return ranked.sort(
    (a, b) => b.rank - a.rank || compareText(a.path, b.path) || a.declaration.line - b.declaration.line,
  );
}

/** The files that the rest lean on most, by PageRank over run-time imports. */
export async function hubsOf(project: Project, { limit = 15 }: Bounded = {}): Promise<HubsResult> {
  const { index, locate } = await openQuery(project);
  const ranked = [...pageRank(index)];
  const hubs = cut(ranked, limit).map(([path, rank]) => ({
    ...locate(path),
    rank: rounded(rank),
    dependents: dependentsOf(index, path).length,
  }));
  return { hubs, ...totals(ranked.length, limit, importWarnings(index, [], false)) };
}

/** The top-level declarations that the rest lean on most. */
export async function topSymbols(project: Project, { limit = 30 }: Bounded = {}): Promise<SymbolsResult> {
  const query = await openQuery(project);
  const ranked = rankSymbols(query.index);
  const symbols = cut(ranked, limit).map(({ path, declaration, rank, users }) => ({
    ...symbolRow(query, path, declaration),
    rank: rounded(rank),
    users,
  }));
  return { symbols, ...totals(ranked.length, limit, importWarnings(query.index, [], false)) };
}

/** The highest-ranked declarations, file by file, in a text that keeps to a token budget. `limit` counts files. */
export async function codeMap(project: Project, options: MapOptions = {}): Promise<MapResult> {
  const { tokens: budget = 1000, limit = 0 } = options;
  const query = await openQuery(project);
  const focus = (options.focus ?? []).map((file) => requireFile(query, file));
  const ranked = rankSymbols(query.index, focus.length > 0 ? focus : undefined);
  const draw = (count: number): Pick<MapResult, "files" | "text" | "truncated"> => {
    const files = cut([...groupBy(ranked.slice(0, count), (each) => each.path)], limit).map(([path, own]) => ({
      ...query.locate(path),
      symbols: own.map(({ declaration: { name, kind, kindName, line } }) => ({ name, kind, kindName, line })),
    }));
    const lines = files.map(({ path, module, symbols }) => {
      const names = symbols.map(({ name, kind, kindName = kind }) =>
        kindName === "function" ? `${name}()` : kindName === "variable" ? name : `${kindName} ${name}`,
      );
      return `${path}${module ? ` [${module}]` : ""}: ${names.join(", ")}\n`;
    });
    const shown = files.reduce((sum, file) => sum + file.symbols.length, 0);
    const truncated = shown < ranked.length;
    return {
      files,
      truncated,
      text: lines.join("") + (truncated ? `… ${shown} of ${ranked.length} shown; raise --tokens for more.\n` : ""),
    };
  };
  let [fits, tooMany] = [0, Math.min(ranked.length, budget) + 1];
  while (tooMany - fits > 1) {
    const middle = (fits + tooMany) >> 1;
    if (countTokens(draw(middle).text, budget) <= budget) fits = middle;
    else tooMany = middle;
  }
  const map = draw(fits);
  return {
    focus,
    budget,
    tokens: countTokens(map.text),
    ...map,
    total: ranked.length,
    warnings: importWarnings(query.index, focus, false),
  };
}
