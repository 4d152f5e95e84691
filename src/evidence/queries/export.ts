import { importersOf, importsOf } from "../../languages/import-graph.js";
import type { Project } from "../../platform/project.js";
import { pageRank } from "../index/rank.js";
import { cut, importWarnings, openQuery, requireFile, totals } from "./answer.js";
import type { Answer, Bounded, Located } from "./answer.js";

export interface ExportOptions extends Bounded {
  /** Keeps only these files and their direct neighbours. */
  focus?: string[];
}

export interface CodeGraph extends Answer {
  /** The focus first, then by PageRank. */
  nodes: (Located & { rank: number; exports: string[] })[];
  edges: { from: string; to: string; typeOnly: boolean }[];
}

/** The import graph: all of it, or the `limit` highest-ranked files. */
export async function codeGraph(project: Project, options: ExportOptions = {}): Promise<CodeGraph> {
  const { limit = 0 } = options;
  const query = await openQuery(project);
  const { index } = query;
  const focus = (options.focus ?? []).map((file) => requireFile(query, file));
  const edgesFrom = (from: string): CodeGraph["edges"] => {
    const { dependencies = [], typeDependencies = [] } = index.files.get(from) ?? {};
    return [...dependencies, ...typeDependencies].map((to, at) => ({ from, to, typeOnly: at >= dependencies.length }));
  };
  const near = new Set(focus.flatMap((path) => [path, ...importsOf(index, path), ...importersOf(index, path)]));
  const ranked = [...pageRank(index)]
    .filter(([path]) => focus.length === 0 || near.has(path))
    .sort(([a], [b]) => +focus.includes(b) - +focus.includes(a));
  const shown = new Map(cut(ranked, limit));
  return {
    nodes: [...shown].map(([path, rank]) => ({
      ...query.locate(path),
      rank: Number(rank.toPrecision(4)),
      exports: index.files.get(path)?.exports.map(([name]) => name) ?? [],
    })),
    edges: [...shown.keys()].flatMap(edgesFrom).filter(({ to }) => shown.has(to)),
    ...totals(ranked.length, limit, importWarnings(index, focus, false)),
  };
}
