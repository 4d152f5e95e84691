import type { Nodes, Root } from "mdast";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { LIMITS, tooDeep } from "../../platform/limits.js";
import { lineAt } from "../../platform/text.js";
import { blockLimit, MARKDOWN_MARKS, refuseDenseFile } from "./marks.js";

/** The store keeps inline text as typed, and these constructs are the slow part of parsing. */
const INLINE = [
  "attention",
  "autolink",
  "characterReference",
  "htmlText",
  "labelEnd",
  "labelStartImage",
  "labelStartLink",
];

const MARKER = "(?:>|(?:[-*+]|\\d{1,9}[.)])[ \\t])";
const TOO_DEEP = new RegExp(
  `^(?:[ \\t]*${MARKER}){${LIMITS.nesting + 1}}|^(?: {${2 * LIMITS.nesting},}|\\t{${LIMITS.nesting},})${MARKER}`,
  "m",
);

/**
 * Parses blocks, tables and code spans; with `inline`, also links, emphasis and inline HTML.
 * package.json holds micromark at 4.0.2 and its core at 2.0.3. The next releases copy all that they have read at the
 * end of each sub-list, quote and underlined heading, which is quadratic: see bench/long-docs.mjs before moving on.
 */
export function parseMarkdown(text: string, path: string, { inline = false } = {}): Root {
  const deep = TOO_DEEP.exec(text);
  if (deep) throw tooDeep(path, lineAt(text, deep.index));
  refuseDenseFile(text, MARKDOWN_MARKS, path);
  return unified()
    .use(remarkParse)
    .data("micromarkExtensions", [gfmTable(), blockLimit(text, path), { disable: { null: inline ? [] : INLINE } }])
    .data("fromMarkdownExtensions", [gfmTableFromMarkdown()])
    .parse(text);
}

export function startLine(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

export function endLine(node: Nodes): number {
  const end = node.position?.end;
  // A list item that blank lines follow ends at the start of a later line.
  return end ? Math.max(startLine(node), end.column === 1 ? end.line - 1 : end.line) : 1;
}

export function sourceOf(text: string, node: Nodes): string {
  return text.slice(node.position?.start.offset, node.position?.end.offset);
}

/** The node and all below it, in document order. */
export function* walk(node: Nodes): Generator<Nodes> {
  yield node;
  if ("children" in node) for (const child of node.children) yield* walk(child);
}
