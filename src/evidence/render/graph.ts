import { draw } from "../../platform/drawing.js";
import { groupBy } from "../../platform/order.js";
import type { CodeGraph } from "../queries/export.js";

/** A diagram with a box around each module's files. Type-only imports are dashed. */
export function renderGraph({ nodes, edges }: CodeGraph, format: "mermaid" | "dot"): string {
  const ids = new Map(nodes.map(({ path }, at) => [path, `f${at}`]));
  const id = (path: string): string => ids.get(path) ?? "";
  return draw(format, {
    name: "code",
    nodeStyle: "shape=box",
    boxes: [...groupBy(nodes, (node) => node.module)].map(([label, own], at) => ({
      id: `m${at}`,
      label,
      nodes: own.map(({ path }) => ({ id: id(path), label: path })),
    })),
    arrows: edges.map(({ from, to, typeOnly }) => ({
      from: id(from),
      to: id(to),
      style: typeOnly ? "dashed" : "plain",
    })),
  });
}
