// "Store the password" under "Never" is not an order to do it. Here each item gets the words that stand over it.
import type { Heading, RootContent } from "mdast";
import { oneLine } from "../../platform/text.js";
import { headingText, isPlaceholder, withoutComments, type Document } from "./document.js";
import { endLine, sourceOf, startLine } from "./markdown.js";

export interface Passage {
  /** Markdown, without its list marker and comments, and still escaped. */
  text: string;
  line: number;
  endLine: number;
}

/** A list item, or another block, with what stands over it. */
export interface LedItem extends Passage {
  node: RootContent;
  /** The subheadings over it, outermost first. */
  headings: string[];
  /** The paragraph that introduces it. */
  leadIn?: Passage;
}

const OPEN_ENDED =
  /[:：]$|\b(never|not|don['’]?ts?|avoid|must|should|always)( ever| (to )?(do|use))?$|(不要|不得|不可|不能|不准|不允许|禁止|严禁|避免|必须|切勿|请勿)(做|使用|事项)?$/i;
const POINTS_AHEAD =
  /\b(the following|of these|as follows|below)\b|\bthese\W*$|^(things|what)\b.*\b(never|not|avoid)\b|以下|如下|下列|这些\W?$/i;
/** A word that says, all by itself, how to take a list. */
const LABEL =
  /^(do|never|don['’]?t|do not|avoid|forbidden|prohibited|banned|disallowed|required|(not )?allowed|bad|wrong|(common )?(anti-?patterns|mistakes)|反模式|错误(做法|示例))$/i;
/** Emphasis and signs such as ❌ around a lead-in's words. */
const DECORATION = /^[\s*_\p{So}\uFE0F]+|(?<![\s*_…\p{So}\uFE0F])[\s*_…\p{So}\uFE0F]+$|\.{3}$/gu;
const BOLD = /^(\*\*|__)[^\n]*[^\n.!?。]\1$/;

/** A lead-in without its emphasis and its closing mark. */
export function leadInWords(text: string): string {
  return oneLine(text.replace(/^>\s*/gm, ""))
    .replace(/[:：]$/, "")
    .replace(/^(\*{1,3}|_{1,3})(.+)\1$/, "$2")
    .replace(/\s*[:：.。…]+$/, "");
}

/** Whether a paragraph is unfinished without what follows it. */
function isOpenEnded(text: string): boolean {
  return OPEN_ENDED.test(text.replace(DECORATION, "")) || BOLD.test(text);
}

/** Whether a paragraph would introduce a list that stood below it. */
export function leadsIntoList(text: string): boolean {
  const label = text.replace(DECORATION, "").replace(/[.!。！]$/, "");
  return isOpenEnded(text) || POINTS_AHEAD.test(text) || LABEL.test(label);
}

/** A block's own words. */
export function wordingOf(doc: Document, node: RootContent): string {
  const source = withoutComments(doc, node);
  if (node.type !== "listItem") return source;
  const marker = /^\S+[ \t]{0,4}/.exec(source)?.[0] ?? "";
  const indent = marker.length + (node.position?.start.column ?? 1) - 1;
  return source
    .slice(marker.length)
    .replace(new RegExp(`\\n[ \\t]{1,${Math.max(indent, 1)}}`, "g"), "\n")
    .trim();
}

function passageOf(doc: Document, node: RootContent): Passage {
  return { text: wordingOf(doc, node), line: startLine(node), endLine: endLine(node) };
}

/** With no blank line above it, "**Always:**" is to Markdown the last line of the item before. */
function splitAtNextLeadIn(doc: Document, node: RootContent): [item: Passage, leadIn?: Passage] {
  const item = passageOf(doc, node);
  const last = /\n(\S[^\n]*)$/.exec(sourceOf(doc.body, node).trimEnd())?.[1];
  if (last === undefined || !(/[:：][*_]*$/.test(last) || BOLD.test(last)) || !item.text.endsWith(last)) return [item];
  const own = { ...item, text: item.text.slice(0, -last.length).trim(), endLine: item.endLine - 1 };
  return [own, { text: last, line: item.endLine, endLine: item.endLine }];
}

/**
 * The list items and other blocks among `nodes`. A subheading or a lead-in is not an item itself, unless nothing
 * stands under it.
 */
export function itemsWithLeadIns(doc: Document, nodes: RootContent[]): LedItem[] {
  const items: LedItem[] = [];
  const blocks = nodes.filter((node) => node.type !== "html" || withoutComments(doc, node));
  let open: Heading[] = [];
  let leadIn: Passage | undefined;
  for (const [at, node] of blocks.entries()) {
    const next = blocks[at + 1];
    if (node.type === "heading") open = open.filter(({ depth }) => depth < node.depth);
    const headings = open.map(headingText);
    if (node.type === "heading") {
      const isEmpty = !next || (next.type === "heading" && next.depth <= node.depth);
      if (isEmpty) items.push({ ...passageOf(doc, node), text: headingText(node), node, headings });
      open.push(node);
      leadIn = undefined;
    } else if (node.type === "list") {
      for (const child of node.children) {
        const [item, following] =
          child === node.children.at(-1) && next?.type !== "list"
            ? [passageOf(doc, child)]
            : splitAtNextLeadIn(doc, child);
        items.push({ ...item, node: child, headings, leadIn });
        leadIn = following ?? leadIn;
      }
      if (next?.type !== "list") leadIn = undefined;
    } else {
      const passage = passageOf(doc, node);
      const isProse = node.type === "paragraph" || node.type === "blockquote";
      const leads =
        next?.type === "list"
          ? leadsIntoList
          : next?.type === "paragraph" || next?.type === "table"
            ? isOpenEnded
            : undefined;
      if (isProse && !isPlaceholder(passage.text) && leads?.(passage.text)) {
        leadIn = leadIn
          ? { ...passage, text: `${leadInWords(leadIn.text)}: ${passage.text}`, line: leadIn.line }
          : passage;
        continue;
      }
      items.push({ ...passage, node, headings, leadIn });
      leadIn = undefined;
    }
  }
  return items;
}
