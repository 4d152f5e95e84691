import type { CodeIndex } from "../../languages/model.js";
import { compareText } from "../../platform/order.js";

const DAMPING = 0.85;
const ROUNDS = 30;

interface Walk {
  /** Where the walk restarts; by default, at any production file. */
  focus?: readonly string[];
  /** Also steps from a file to those that import it. */
  bothWays?: boolean;
  /** A file's targets; one that is listed twice is twice as likely. By default, its run-time imports. */
  edgesOf?: (path: string) => readonly string[];
}

/** Each indexed file's PageRank over the import graph, highest first. The ranks add up to 1. */
export function pageRank(index: CodeIndex, { focus, bothWays, edgesOf }: Walk = {}): Map<string, number> {
  const paths = [...index.files.keys()];
  const positions = new Map(paths.map((path, at) => [path, at]));
  const edges = paths.map((): number[] => []);
  paths.forEach((path, from) => {
    for (const target of edgesOf?.(path) ?? index.files.get(path)?.dependencies ?? []) {
      const to = positions.get(target);
      if (to === undefined || to === from) continue;
      edges[from]?.push(to);
      if (bothWays) edges[to]?.push(from);
    }
  });
  const production = paths.filter((path) => index.roles.distance(path) === 0);
  const starts = (focus ?? (production.length > 0 ? production : paths)).flatMap((path) => positions.get(path) ?? []);
  let ranks = new Float64Array(paths.length);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(paths.length);
    let restarting = 1;
    for (let from = 0; from < edges.length; from++) {
      const targets = edges[from] ?? [];
      const passed = targets.length > 0 ? (ranks[from] ?? 0) * DAMPING : 0;
      for (const to of targets) next[to] = (next[to] ?? 0) + passed / targets.length;
      restarting -= passed;
    }
    for (const at of starts) next[at] = (next[at] ?? 0) + restarting / starts.length;
    ranks = next;
  }
  const rows = paths.map((path, at): [string, number] => [path, ranks[at] ?? 0]);
  return new Map(rows.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}
