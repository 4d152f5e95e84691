import { parseMarkdown, startLine, walk } from "./markdown.js";

/** A fenced block that holds JSON. `text` starts with blank lines, so that its lines keep their numbers. */
export interface JsonFence {
  labelled: boolean;
  text: string;
}

/** The blocks of a Markdown text that are labelled as JSON or JSON lines, or have no label and look like it. */
export function jsonFences(markdown: string, path: string): JsonFence[] {
  // Plain JSON lines would be one huge paragraph to the parser.
  if (!/^[ \t>*+-]*(```|~~~)/m.test(markdown)) return [];
  return [...walk(parseMarkdown(markdown, path))].flatMap((node) => {
    if (node.type !== "code") return [];
    const isJson = node.lang ? /^(nd)?jsonl?$/i.test(node.lang) : /^\s*(\{|\[\s*\{)/.test(node.value);
    return isJson ? [{ labelled: !!node.lang, text: "\n".repeat(startLine(node)) + node.value }] : [];
  });
}
