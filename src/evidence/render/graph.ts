import { groupBy } from "../../platform/order.js";
import type { CodeGraph } from "../queries/export.js";

interface Syntax {
  open: string[];
  close: string[];
  node(id: string, label: string): string;
  group(id: string, label: string, nodes: string[]): string[];
  edge(from: string, to: string, typeOnly: boolean): string;
}

const mermaidText = (text: string): string =>
  `"${text.replace(/["#&<>`%\\\n\r]/g, (mark) => `#${mark.charCodeAt(0)};`)}"`;
const dotText = (text: string): string =>
  `"${text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/[\n\r]/g, " ")}"`;

const SYNTAXES: Record<"mermaid" | "dot", Syntax> = {
  mermaid: {
    open: ["flowchart LR"],
    close: [],
    node: (id, label) => `${id}[${mermaidText(label)}]`,
    group: (id, label, nodes) => [`subgraph ${id}[${mermaidText(label)}]`, ...nodes, "end"],
    edge: (from, to, typeOnly) => `${from} ${typeOnly ? "-.->" : "-->"} ${to}`,
  },
  dot: {
    open: ["digraph code {", "  rankdir=LR;", "  node [shape=box];"],
    close: ["}"],
    node: (id, label) => `${id} [label=${dotText(label)}];`,
    group: (id, label, nodes) => [`subgraph cluster_${id} {`, `  label=${dotText(label)};`, ...nodes, "}"],
    edge: (from, to, typeOnly) => `${from} -> ${to}${typeOnly ? " [style=dashed]" : ""};`,
  },
};

/** A diagram with a box around each module's files. Type-only imports are dashed. */
export function renderGraph({ nodes, edges }: CodeGraph, format: keyof typeof SYNTAXES): string {
  const syntax = SYNTAXES[format];
  const ids = new Map(nodes.map(({ path }, at) => [path, `f${at}`]));
  const id = (path: string): string => ids.get(path) ?? "";
  const boxes = [...groupBy(nodes, (node) => node.module)].flatMap(([module, own], at) => {
    const lines = own.map(({ path }) => syntax.node(id(path), path));
    return module
      ? syntax.group(
          `m${at}`,
          module,
          lines.map((line) => `  ${line}`),
        )
      : lines;
  });
  const body = [...boxes, ...edges.map(({ from, to, typeOnly }) => syntax.edge(id(from), id(to), typeOnly))];
  return [...syntax.open, ...body.map((line) => `  ${line}`), ...syntax.close].join("\n");
}
