import type { Heading, Root, RootContent } from "mdast";
import { toString } from "mdast-util-to-string";
import { openConflict } from "../../platform/text.js";
import { headingKey } from "../headings.js";
import type { Section } from "../model.js";
import { unescapeBlock } from "./escape.js";
import { FieldReader } from "./fields.js";
import { splitFrontMatter } from "./front-matter.js";
import { endLine, parseMarkdown, sourceOf, startLine, walk } from "./markdown.js";
import { parseYaml } from "./yaml.js";

/** A Markdown file, parsed. Offsets and lines in `tree` are those of the file. */
export interface Document {
  path: string;
  /** The file's text with its front matter, and any legacy evidence block, blanked. */
  body: string;
  tree: Root;
  front: FieldReader;
  /** Where cmap 0.2 wrote generated evidence into the doc. */
  legacyEvidence: { line: number; endLine: number }[];
}

/** A heading and the blocks below it. */
export interface Part {
  heading: Heading;
  nodes: RootContent[];
}

const LEGACY_START = "<!-- cmap:generated:evidence:start -->";
const LEGACY_END = "<!-- cmap:generated:evidence:end -->";

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}

function refuseConflictMarkers(text: string, path: string, tree: Root): void {
  const markers = [...text.matchAll(/^(<{7,}|>{7})( |$)/gm)];
  if (markers.length === 0) return;
  const fenced = new Uint8Array(text.length);
  for (const { type, position } of walk(tree))
    if (type === "code") fenced.fill(1, position?.start.offset, position?.end.offset);
  const marker = markers.find(({ index }) => !fenced[index]);
  if (marker) throw openConflict(text, marker.index, path);
}

function findLegacyEvidence(tree: Root): [RootContent, RootContent][] {
  const blocks: [RootContent, RootContent][] = [];
  let start: RootContent | undefined;
  for (const node of tree.children) {
    if (node.type !== "html") continue;
    if (node.value.trim() === LEGACY_START) start = node;
    if (!start || node.value.trim() !== LEGACY_END) continue;
    blocks.push([start, node]);
    start = undefined;
  }
  return blocks;
}

/** Parses a doc with `\n` line ends. Throws a `CmapError` with the line where it cannot be trusted. */
export function parseDocument(text: string, path: string, options: { inline?: boolean } = {}): Document {
  const front = splitFrontMatter(text, path);
  const bodyStart = front?.bodyStart ?? 0;
  let body = blank(text.slice(0, bodyStart)) + text.slice(bodyStart);
  let tree = parseMarkdown(body, path, options);
  refuseConflictMarkers(text, path, tree);
  const legacy = findLegacyEvidence(tree);
  for (const [first, last] of legacy) {
    const [from, to] = [first.position?.start.offset ?? 0, last.position?.end.offset ?? 0];
    body = body.slice(0, from) + blank(body.slice(from, to)) + body.slice(to);
  }
  if (legacy.length > 0) tree = parseMarkdown(body, path, options);
  return {
    path,
    body,
    tree,
    front: new FieldReader(front ? parseYaml(front.yaml, path) : new Map<string, never>(), path),
    legacyEvidence: legacy.map(([first, last]) => ({ line: startLine(first), endLine: endLine(last) })),
  };
}

export function headingText(heading: Heading): string {
  return toString(heading).replace(/\s+/g, " ").trim();
}

export function partsNamed(doc: Document, ...names: string[]): Part[] {
  const keys = new Set(names.map(headingKey));
  return partsWhere(doc, (heading) => keys.has(headingKey(heading)));
}

/** Every part under a heading that `fits`, at any level, with its subheadings. */
export function partsWhere(doc: Document, fits: (heading: string) => boolean): Part[] {
  const parts: Part[] = [];
  let open: Part | undefined;
  for (const node of doc.tree.children) {
    if (node.type === "heading" && node.depth <= Math.max(open?.heading.depth ?? 6, 2)) {
      open = fits(headingText(node)) ? { heading: node, nodes: [] } : undefined;
      if (open) parts.push(open);
    } else open?.nodes.push(node);
  }
  return parts;
}

/** Text that holds a place and says nothing. */
export function isPlaceholder(text: string): boolean {
  const bare = text.replace(/^(?:[-*+]|\d+[.)])(\s+|$)/, "").trim();
  return (
    /(?<!`)TODO\(ai-fill\)/.test(bare) ||
    /^[_*(]{0,2}(|todo|tbd|n\/a|none( yet| recorded)?|not recorded|无|暂无)[.。]?[_*)]{0,2}$/i.test(bare)
  );
}

/** A block's Markdown without HTML comments. */
export function withoutComments(doc: Document, node: RootContent): string {
  const source = sourceOf(doc.body, node);
  if (node.type === "code" || !source.includes("-->")) return source.trim();
  return source
    .replace(/`[^`\n]+`|(?<!\\)<!--(?:(?!<!--)[^])*?-->/g, (match) => (match.startsWith("`") ? match : ""))
    .trim();
}

function blockText(doc: Document, node: RootContent): string {
  if (node.type === "code") return sourceOf(doc.body, node).trimEnd();
  const source = withoutComments(doc, node);
  if (node.type !== "table") return isPlaceholder(source) ? "" : unescapeBlock(source);
  const rows = source.split("\n").filter((row) => !isPlaceholder(row));
  // A header and its rule alone say nothing.
  return rows.length > 2 ? rows.join("\n") : "";
}

/** What blocks say, as the writer typed it: no comments and no placeholders. */
export function textOf(doc: Document, nodes: RootContent[]): string {
  let text = "";
  let lastLine = 0;
  for (const node of nodes.flatMap((block): RootContent[] => (block.type === "list" ? block.children : [block]))) {
    const block = blockText(doc, node);
    if (block) text += (text && (startLine(node) === lastLine + 1 ? "\n" : "\n\n")) + block;
    lastLine = endLine(node);
  }
  return text;
}

/** The doc cut at its headings of level 1 and 2. */
export function sectionsOf(doc: Document): Section[] {
  const groups: { heading?: Heading; nodes: RootContent[] }[] = [];
  for (const node of doc.tree.children) {
    if (node.type === "heading" && node.depth <= 2) groups.push({ heading: node, nodes: [] });
    else if (groups.length === 0) groups.push({ nodes: [node] });
    else groups.at(-1)?.nodes.push(node);
  }
  return groups.map(({ heading, nodes }) => ({
    heading: heading ? headingText(heading) : "",
    depth: heading?.depth ?? 1,
    line: startLine(heading ?? nodes[0] ?? doc.tree),
    endLine: endLine(nodes.at(-1) ?? heading ?? doc.tree),
    text: textOf(doc, nodes),
  }));
}

/** The text under the headings `names`. */
export function textUnder(doc: Document, ...names: string[]): string {
  return textOf(
    doc,
    partsNamed(doc, ...names).flatMap((part) => part.nodes),
  );
}
