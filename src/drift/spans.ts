import { parseDocument } from "../context/syntax/document.js";
import { startLine, walk } from "../context/syntax/markdown.js";
import type { Span } from "./mentions.js";

/** A doc's code spans and link targets. Fenced code is an example, and names nothing. */
export function spansOf(text: string, path: string): Span[] {
  return [...walk(parseDocument(text, path, { inline: true }).tree)].flatMap((node): Span[] => {
    if (node.type === "inlineCode") return [{ text: node.value.replaceAll("\n", " ").trim(), line: startLine(node) }];
    return "url" in node ? [{ text: node.url, line: startLine(node), link: true }] : [];
  });
}
