// A doc's body as a tree of blocks, each with a key that says which block of another version it is.
import type { Nodes, RootContent } from "mdast";
import { toString } from "mdast-util-to-string";
import { normaliseFact } from "../../context/fact-id.js";
import { factKindOf, headingKey } from "../../context/headings.js";
import { listFacts } from "../../context/parse/facts.js";
import { headingText, type Document } from "../../context/syntax/document.js";
import { leadsIntoList } from "../../context/syntax/lead-ins.js";
import { endLine, startLine } from "../../context/syntax/markdown.js";
import { splitScope } from "../../context/syntax/scope-items.js";
import { columnsOf } from "../../context/syntax/table.js";

export interface Block {
  /** A heading, a lead-in and a table's head stand over other blocks, and give them their meaning. */
  kind: "heading" | "lead-in" | "table" | "row" | "item" | "prose";
  key: string;
  /** Its own lines, as typed. */
  text: string;
  /** Of a row: its table's. */
  columns?: string[];
  children: Block[];
}

export interface Outline {
  blocks: Block[];
  /** What stands between two neighbours, by `pairKey`. */
  gaps: Map<string, string>;
}

// No words start with a line end, so these keys are no fact's.
export const TITLE = "\ntitle";
/** Starts the key of a row of MAP.md's table of modules. */
export const MODULE_ROW = "\nmodule ";

export const pairKey = (above: string, below: string): string => `${above}\0${below}`;
export const isLeaf = ({ kind }: Block): boolean => kind === "row" || kind === "item" || kind === "prose";
export const flatten = (blocks: Block[]): Block[] => blocks.flatMap((block) => [block, ...flatten(block.children)]);

/** A list item's marker, and its Markdown without it. */
export function splitMarker(text: string): { marker?: string; wording: string } {
  const [whole = "", marker] = /^( {0,3}(?:[-*+]|\d{1,9}[.)]))[ \t]+/.exec(text) ?? [];
  return { marker, wording: text.slice(whole.length).replace(new RegExp(`\\n {0,${whole.length}}`, "g"), "\n") };
}

/** What a block says, without its marker and scope. */
export function wordsOf(text: string): string {
  return normaliseFact(splitScope(splitMarker(text).wording).text);
}

interface Span extends Pick<Block, "kind" | "columns"> {
  line: number;
  endLine: number;
  key?: string;
  /** A span stands under the nearest one above it that has a lower rank. */
  rank: number;
}

const [IN_SECTION, IN_GROUP] = [7, 8];

function spansOf(doc: Document, node: RootContent, at: number): Span[] {
  const place = (part: Nodes): Pick<Span, "line" | "endLine"> => ({ line: startLine(part), endLine: endLine(part) });
  const leads = (index: number): boolean => {
    const [first, second] = [doc.tree.children[index], doc.tree.children[index + 1]];
    return first?.type === "paragraph" && second?.type === "list" && leadsIntoList(toString(first));
  };
  if (node.type === "heading") {
    const isTitle = node.depth === 1 && doc.tree.children.find(({ type }) => type === "heading") === node;
    const words = headingText(node);
    const key = isTitle ? TITLE : `${node.depth} ${factKindOf(words) ?? (headingKey(words) || words)}`;
    return [{ kind: "heading", ...place(node), key, rank: node.depth }];
  }
  if (node.type === "list")
    return node.children.map((item) => ({ kind: "item", ...place(item), rank: leads(at - 1) ? IN_GROUP : IN_SECTION }));
  if (node.type !== "table") return [{ kind: leads(at) ? "lead-in" : "prose", ...place(node), rank: IN_SECTION }];
  const columns = columnsOf(node);
  const rows = node.children.slice(1).map((row): Span => {
    const key = columns[0] === "module" ? MODULE_ROW + toString(row.children[0]) : undefined;
    return { kind: "row", ...place(row), key, columns, rank: IN_GROUP };
  });
  const line = startLine(node);
  return [{ kind: "table", line, endLine: line + 1, key: columns.join("|"), rank: IN_SECTION }, ...rows];
}

/** A fact's code block, or the scope below a paragraph, is part of that fact. */
function wholeFacts(doc: Document, spans: Span[]): Span[] {
  const facts = listFacts(doc);
  const ends = new Map(facts.map((fact) => [fact.line, fact.endLine]));
  const whole: Span[] = [];
  for (const span of spans) {
    const above = whole.at(-1);
    const isPart = above && above.key === undefined && span.line <= (ends.get(above.line) ?? 0);
    if (isPart) above.endLine = span.endLine;
    else whole.push(span);
  }
  return whole;
}

export function outlineOf(doc: Document, text: string): Outline {
  const lines = text.split("\n");
  const legacy = doc.legacyEvidence.map((place): Span => ({ kind: "prose", ...place, rank: IN_SECTION }));
  const spans = [...doc.tree.children.flatMap((node, at) => spansOf(doc, node, at)), ...legacy];
  const outline: Outline = { blocks: [], gaps: new Map() };
  const open: { rank: number; children: Block[]; seen: Set<string> }[] = [];
  const top = { children: outline.blocks, seen: new Set<string>() };
  let above: { text: string; endLine: number } | undefined;
  for (const span of wholeFacts(
    doc,
    spans.sort((a, b) => a.line - b.line),
  )) {
    while ((open.at(-1)?.rank ?? 0) >= span.rank) open.pop();
    const parent = open.at(-1) ?? top;
    const own = lines.slice(span.line - 1, span.endLine).join("\n");
    let key = span.key ?? wordsOf(own);
    while (parent.seen.has(key)) key += "\0";
    parent.seen.add(key);
    const block: Block = { kind: span.kind, key, text: own, columns: span.columns, children: [] };
    parent.children.push(block);
    if (!isLeaf(block)) open.push({ rank: span.rank, children: block.children, seen: new Set() });
    if (above)
      outline.gaps.set(pairKey(above.text, own), ["", ...lines.slice(above.endLine, span.line - 1), ""].join("\n"));
    above = { text: own, endLine: span.endLine };
  }
  return outline;
}
