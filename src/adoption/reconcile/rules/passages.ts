// Cuts a rule file into the smallest pieces that can be read alone, each with what stands over it.
import type { ListItem, Table } from "mdast";
import { itemsWithLeadIns, leadInWords, wordingOf, type LedItem } from "../../../context/syntax/lead-ins.js";
import { endLine, startLine } from "../../../context/syntax/markdown.js";
import { oneLine } from "../../../platform/text.js";
import type { ForeignDoc } from "../adapter.js";
import { binds, isOrder, negates, stanceOf, wordCount } from "./wording.js";

/** A longer passage is a chapter, and would crowd a brief. */
export const LONGEST_RULE = 1200;
const LONGEST_EXAMPLE = 400;

export interface Piece {
  text: string;
  line: number;
  endLine: number;
  /** `steps` is a numbered list taken whole, and `names` a list of things. */
  form: "item" | "paragraph" | "heading" | "row" | "code" | "steps" | "names";
  /** Outermost first. */
  headings: string[];
  /** The paragraph, and the items, that lead into it. */
  labels: string[];
  /** Most of its list are orders. */
  isAmongOrders?: boolean;
}

const ENDS_OPEN = /[:：][*_]*$/;
const commands = (text: string): boolean => binds(text) || isOrder(text);

/** Joins wrapped lines, and leaves sub-items and code on theirs. */
function unwrapped(text: string): string {
  return text
    .replace(/^> ?(\[!\w+\]\s*)?/gm, "")
    .split(/(^[ \t]*(?:```|~~~)[^]*?^[ \t]*(?:```|~~~).*)/m)
    .map((part, at) => (at % 2 ? part : part.replace(/(?<=\S)[ \t]*\n[ \t]*(?![-*+] |\d+[.)] |\|)(?=\S)/g, " ")))
    .join("")
    .replace(/\n\s*\n/g, "\n")
    .trim();
}

function pieceOf({ text, line, endLine, headings, leadIn }: LedItem, form: Piece["form"]): Piece {
  const labels = leadIn ? [leadInWords(leadIn.text)] : [];
  return { text: form === "code" ? text : unwrapped(text), line, endLine, form, headings, labels };
}

/** A row says what its columns say, so each cell keeps its column's name. */
function rowsOf(doc: ForeignDoc, table: Table, whole: Piece): Piece[] {
  const [names = [], ...rows] = table.children.map((row) =>
    row.children.map((cell) => wordingOf(doc, cell).replace(/^\|\s*|\s*(?<!\\)\|$/g, "")),
  );
  const isAmongOrders = names.some((name) => negates(name) || /^\W*(rule|use|instead)\b/i.test(name));
  return rows.map((cells, at) => {
    const text = cells.flatMap((cell, column) =>
      /^[—–-]?$/.test(cell)
        ? []
        : [names[column]?.replace(/^(rule|requirement|guideline)s?$/i, ""), cell].filter(Boolean).join(": "),
    );
    const line = startLine(table.children[at + 1] ?? table);
    return { ...whole, text: text.join("; ").replaceAll(".; ", ". "), line, endLine: line, isAmongOrders };
  });
}

function amongOrders(pieces: Piece[]): Piece[] {
  const isAmongOrders = pieces.filter(({ text }) => commands(text)).length * 2 >= pieces.length;
  return pieces.map((piece) => ({ isAmongOrders, ...piece }));
}

/** An item keeps its sub-items, unless it is only a label over rules of their own, or too long with them. */
function itemPieces(doc: ForeignDoc, node: ListItem, whole: Piece): Piece[] {
  const [first, ...rest] = node.children;
  const subItems = rest.flatMap((child) => (child.type === "list" ? child.children : []));
  const label = first?.type === "paragraph" ? oneLine(wordingOf(doc, first)) : "";
  if (subItems.length === 0 || !label) {
    const withoutCode = whole.text.replace(/:?\n\s*(```|~~~)[^]*/, "");
    return [whole.text.length > LONGEST_RULE ? { ...whole, text: withoutCode } : whole];
  }
  const below = subItems.map((child) => {
    const place = { line: startLine(child), endLine: endLine(child), labels: [...whole.labels, leadInWords(label)] };
    return { child, piece: { ...whole, ...place, text: unwrapped(wordingOf(doc, child)) } };
  });
  const areRules = below.filter(({ piece }) => commands(piece.text)).length * 2 > below.length;
  const isLabel = wordCount(label) <= 4 && !commands(label) && areRules && rest.every(({ type }) => type === "list");
  if (!isLabel && whole.text.length <= LONGEST_RULE) return [whole];
  return amongOrders(below.flatMap(({ child, piece }) => itemPieces(doc, child, piece)));
}

function isNumbered({ body }: ForeignDoc, { node }: LedItem): boolean {
  return /\d/.test(body.charAt(node.position?.start.offset ?? 0));
}

/** The items of one list. Steps, names, and what only completes a sentence above it, stay together. */
function listPieces(doc: ForeignDoc, items: [LedItem, ...LedItem[]]): Piece[] {
  const [first] = items;
  const pieces = items.map((item) => pieceOf(item, "item"));
  const lead = leadInWords(first.leadIn?.text ?? "");
  const nearest = lead || (first.headings.at(-1) ?? "");
  const numbered = isNumbered(doc, first);
  const areOrders = pieces.filter(({ text }) => commands(text)).length * 2 >= pieces.length;
  const areSteps = numbered && areOrders && stanceOf(nearest) !== "rule" && stanceOf(nearest) !== "trap";
  const areNames =
    !negates(nearest) && pieces.every(({ text }) => wordCount(text) <= 2 && text.length <= 40 && !commands(text));
  const isSentence = wordCount(lead) > 4 ? commands(lead) : isOrder(`${lead} this`) && !stanceOf(lead);
  const completes = isSentence && (!areOrders || /[.!?] /.test(lead));
  const list = pieces.map(({ text }, at) => `${numbered ? `${at + 1}.` : "-"} ${text.replaceAll("\n", "\n   ")}`);
  const text = areNames && !numbered ? pieces.map((piece) => piece.text).join(", ") : `\n${list.join("\n")}`;
  if (items.length > 1 && (areSteps || areNames || completes) && lead.length + text.length <= LONGEST_RULE) {
    const whole = { ...pieceOf(first, areNames ? "names" : "steps"), text, endLine: items.at(-1)?.endLine ?? 0 };
    if (!completes) return [whole];
    const line = first.leadIn?.line ?? whole.line;
    return [{ ...whole, form: "paragraph", labels: [], line, text: `${lead}:${text.replace(/^(?!\n)/, " ")}` }];
  }
  return amongOrders(
    items.flatMap(({ node }, at) => (node.type === "listItem" && pieces[at] ? itemPieces(doc, node, pieces[at]) : [])),
  );
}

/** Files with no Markdown put a rule on each line. */
function paragraphPieces(doc: ForeignDoc, item: LedItem): Piece[] {
  const lines = item.text.split("\n");
  const isPlain = !/\.md$/.test(doc.path) || item.text.length > LONGEST_RULE / 2;
  const isSplit = isPlain && lines.length > 2 && lines.every((line) => /^\s*[*_]*\p{Lu}/u.test(line));
  if (!isSplit || lines.some((line) => ENDS_OPEN.test(line.trim()))) return [pieceOf(item, "paragraph")];
  return lines.map((text, at) =>
    pieceOf({ ...item, text, line: item.line + at, endLine: item.line + at }, "paragraph"),
  );
}

/** Whether a paragraph or an item says that the items after it are what not to do, or what to do. */
function turnsList({ node, text }: LedItem, next?: LedItem): boolean {
  if (next?.node.type !== "listItem" || text.includes("\n")) return false;
  if (node.type === "listItem") return wordCount(text) <= 3 && ENDS_OPEN.test(text);
  return node.type === "paragraph" && negates(text) && (/\b(these|here)\b/i.test(text) || wordCount(text) <= 3);
}

/** Adds the lead-ins that Markdown hides: "These are banned.", a label that is an item, and one above an example. */
function withHiddenLeadIns(items: LedItem[]): LedItem[] {
  let lead: LedItem["leadIn"];
  return items.flatMap((item, at) => {
    const above = items[at - 1];
    if (above?.headings.join() !== item.headings.join()) lead = undefined;
    if (item.leadIn && item.leadIn !== above?.leadIn) lead = item.leadIn;
    if (turnsList(item, items[at + 1])) {
      const isWithinBan = item.node.type === "listItem" && item.leadIn && negates(item.leadIn.text);
      lead = isWithinBan ? { ...item, text: `${leadInWords(item.leadIn?.text ?? "")}: ${item.text}` } : item;
      return [];
    }
    if (item.node.type === "listItem") return { ...item, leadIn: lead };
    if (item.node.type !== "code") lead = undefined;
    return item;
  });
}

export function piecesOf(doc: ForeignDoc): Piece[] {
  const items = withHiddenLeadIns(itemsWithLeadIns(doc, doc.tree.children));
  // A comment between two items ends a list only to Markdown.
  const listOf = (item?: LedItem): string | false =>
    item?.node.type === "listItem" && `${isNumbered(doc, item)} ${item.leadIn?.line} ${item.headings.join()}`;
  const pieces: Piece[] = [];
  for (let at = 0, item = items[0]; item; item = items[++at]) {
    const { node, headings } = item;
    const above = pieces.at(-1);
    if (node.type === "listItem") {
      const list: [LedItem, ...LedItem[]] = [item];
      for (let next; (next = items[at + 1]) && listOf(next) === listOf(item); at++) list.push(next);
      pieces.push(...listPieces(doc, list));
    } else if (node.type === "code") {
      const isFirst = above?.headings.join() !== headings.join();
      if (above && !isFirst && ENDS_OPEN.test(above.text) && item.text.length <= LONGEST_EXAMPLE)
        Object.assign(above, { text: `${above.text}\n${item.text}`, endLine: item.endLine });
      // A heading over nothing but an example may be the rule itself.
      const { line } =
        doc.tree.children.findLast((one) => one.type === "heading" && startLine(one) < item.line)?.position?.start ??
        item;
      const heading = { text: headings.at(-1) ?? "", line, endLine: line, headings: headings.slice(0, -1), labels: [] };
      if (isFirst) pieces.push({ ...heading, form: "heading" });
      const labels = above && !isFirst && above.form === "paragraph" ? [above.text.split("\n")[0] ?? ""] : [];
      pieces.push({ ...pieceOf(item, "code"), text: node.value, labels });
    } else if (node.type === "table") pieces.push(...rowsOf(doc, node, pieceOf(item, "row")));
    else if (node.type === "heading") pieces.push(pieceOf(item, "heading"));
    else if (node.type === "paragraph" || node.type === "blockquote") pieces.push(...paragraphPieces(doc, item));
  }
  return pieces;
}
