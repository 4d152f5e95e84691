import type { Context } from "../context/model.js";
import { groupBy, sortedBy } from "../platform/order.js";
import { edgeKey, edgesOf, type Edge } from "./edges.js";

function lines(open: string, entries: string[], close: string): string {
  return entries.length === 0 ? `${open}${close}\n` : `${open}\n  ${entries.join(",\n\n  ")}\n${close}\n`;
}

/** Sorted, with one entry to a line and a blank one between, since git merges no neighbouring lines. A list is one of edges. */
export function graphFileText(value: object): string {
  if (Array.isArray(value)) {
    const edges = sortedBy(value as Edge[], edgeKey).map((edge) => JSON.stringify(edge));
    return lines("[", edges, "]");
  }
  const entries = sortedBy(Object.entries(value), ([key]) => key);
  return lines(
    "{",
    entries.map(([key, entry]) => `${JSON.stringify(key)}: ${JSON.stringify(entry)}`),
    "}",
  );
}

const object = (entries: [string, unknown][]): string => graphFileText(Object.fromEntries(entries));

/** The files of `graph/`, by name. The same docs give the same text on any machine, at any time. */
export function projectGraph(context: Context): Record<string, string> {
  const { modules } = context;
  const docs = new Map(modules.map(({ id, docPath }) => [id, docPath]));
  const claims = groupBy(
    modules.flatMap(({ id, paths }) => paths.map((path) => ({ id, path }))),
    ({ path }) => path,
  );
  const edges = edgesOf(context).map(({ from, to, type }) => ({
    confidence: 1,
    evidence: [docs.get(from)],
    from,
    source: "module_relations",
    to,
    type,
  }));
  // cmap 0.2 wrote a time in generated_at. The key stays for its readers; a time would change the bytes.
  const meta = {
    edge_count: edges.length,
    file_count: claims.size,
    generated_at: null,
    module_count: modules.length,
    source: ".context/modules",
  };
  return {
    "edges.json": graphFileText(edges),
    "files.json": object([...claims].map(([path, owners]) => [path, { modules: owners.map(({ id }) => id) }])),
    "graph.meta.json": graphFileText(meta),
    "modules.json": object(
      modules.map(({ id, aliases, docPath, exclude, paths }) => [
        id,
        { aliases, doc: docPath, exclude: exclude.length > 0 ? exclude : undefined, paths },
      ]),
    ),
  };
}
