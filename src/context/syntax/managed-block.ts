import { parseMarkdown } from "./markdown.js";

export const BLOCK_START = "<!-- cmap:start -->";
export const BLOCK_END = "<!-- cmap:end -->";

/** The offsets of cmap's block in a rules file, markers included. Markers quoted in prose or a fence do not count. */
export function findManagedBlock(text: string, path: string): { start: number; end: number } | undefined {
  if (!text.includes(BLOCK_START)) return undefined;
  let start: number | undefined;
  for (const node of parseMarkdown(text, path).children) {
    if (node.type !== "html") continue;
    if (node.value.trim() === BLOCK_START) start = node.position?.start.offset;
    if (start !== undefined && node.value.trim() === BLOCK_END)
      return { start, end: node.position?.end.offset ?? start };
  }
  return undefined;
}
