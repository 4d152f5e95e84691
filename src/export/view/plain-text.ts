import type { Rich, Tag } from "./model.js";

const WITHIN_A_LINE: Tag[] = ["a", "code", "em", "strong"];

function textOf(node: Rich): string {
  if (typeof node === "string") return node;
  return node.children.map(textOf).join("") + (WITHIN_A_LINE.includes(node.tag) ? "" : " ");
}

/** The words alone, on one line. */
export function plainText(nodes: Rich[]): string {
  return nodes.map(textOf).join("").replace(/\s+/g, " ").trim();
}
