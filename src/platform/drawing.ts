// Writes boxes and arrows as Mermaid or DOT.
import { indent } from "./text.js";

export interface Drawing {
  /** DOT's name for the graph, and the attributes of its nodes. */
  name: string;
  nodeStyle: string;
  /** Ids are written as they are. A box without a label stands for nodes that are in no box. */
  boxes: { id: string; label?: string; nodes: { id: string; label?: string }[] }[];
  arrows: { from: string; to: string; label?: string; style?: keyof typeof ARROWS }[];
}

const ARROWS = {
  plain: { mermaid: "-->", dot: "" },
  dashed: { mermaid: "-.->", dot: "style=dashed" },
  forbidden: { mermaid: "--x", dot: "color=red, arrowhead=tee" },
};

const mermaidText = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} ./_-]/gu, (sign) => `#${sign.codePointAt(0)};`)}"`;

export const dotText = (text: string): string =>
  `"${text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/[\n\r]/g, " ")}"`;

function mermaid({ boxes, arrows }: Drawing): string[] {
  const boxLines = boxes.flatMap(({ id, label, nodes }) => {
    const lines = nodes.map((node) => `${node.id}[${mermaidText(node.label ?? node.id)}]`);
    return label ? [`subgraph ${id}[${mermaidText(label)}]`, ...indent(lines), "end"] : lines;
  });
  const arrowLines = arrows.map(
    ({ from, to, label, style = "plain" }) =>
      `${from} ${ARROWS[style].mermaid}${label ? `|${mermaidText(label)}|` : ""} ${to}`,
  );
  return ["flowchart LR", ...indent([...boxLines, ...arrowLines])];
}

function dot({ name, nodeStyle, boxes, arrows }: Drawing): string[] {
  const statement = (subject: string, label?: string, style?: string): string => {
    const attributes = [label && `label=${dotText(label)}`, style].filter(Boolean).join(", ");
    return `${subject}${attributes && ` [${attributes}]`};`;
  };
  const boxLines = boxes.flatMap(({ id, label, nodes }) => {
    const lines = nodes.map((node) => statement(node.id, node.label));
    return label ? [`subgraph cluster_${id} {`, ...indent([`label=${dotText(label)};`, ...lines]), "}"] : lines;
  });
  const arrowLines = arrows.map(({ from, to, label, style = "plain" }) =>
    statement(`${from} -> ${to}`, label, ARROWS[style].dot),
  );
  return [`digraph ${name} {`, ...indent(["rankdir=LR;", `node [${nodeStyle}];`, ...boxLines, ...arrowLines]), "}"];
}

export function draw(format: "mermaid" | "dot", drawing: Drawing): string {
  return (format === "dot" ? dot : mermaid)(drawing).join("\n");
}
