// Line edits to a doc's body. Every function returns the doc's whole text with `\n` line ends.
import type { RootContent } from "mdast";
import { Slots } from "../../platform/memo.js";
import { compareText } from "../../platform/order.js";
import { factKindOf, headingKey } from "../headings.js";
import type { FactScope } from "../model.js";
import { isPlaceholder, parseDocument, partsNamed, partsWhere, type Document, type Part } from "../syntax/document.js";
import { escapeBlock, tableCell } from "../syntax/escape.js";
import { itemsWithLeadIns, leadsIntoList, wordingOf } from "../syntax/lead-ins.js";
import { endLine, sourceOf, startLine } from "../syntax/markdown.js";
import { factMarkdown } from "../syntax/scope-items.js";
import { columnsOf, rowsUnder, tablesUnder } from "../syntax/table.js";
import { cannotEdit, type Source } from "./front-matter.js";

/** Replaces the lines `from` to `to`, 1-based and inclusive. With `to` one less than `from`, it inserts. */
export function replaceLines(text: string, from: number, to: number, replacement: string[]): string {
  const lines = text.split("\n");
  return [...lines.slice(0, from - 1), ...replacement, ...lines.slice(to)].join("\n");
}

/** Inserts a block after a line, with a blank line before whatever follows at once. */
function insertAfter(text: string, line: number, block: string[]): string {
  return replaceLines(text, line + 1, line, text.split("\n")[line]?.trim() ? [...block, ""] : block);
}

function withPart(source: Source, headings: readonly string[]): { text: string; part: Part; doc: Document } {
  const [heading = ""] = headings;
  const kind = factKindOf(heading);
  const gap = source.text === "" || source.text.endsWith("\n\n") ? "" : source.text.endsWith("\n") ? "\n" : "\n\n";
  for (const text of [source.text, `${source.text}${gap}## ${heading}\n`]) {
    const doc = parseDocument(text, source.path);
    const part = (kind ? partsWhere(doc, (words) => factKindOf(words) === kind) : partsNamed(doc, ...headings)).at(-1);
    if (part) return { text, part, doc };
  }
  const message = `A "${heading}" section cannot be added, because the doc ends inside a code fence or comment.`;
  throw cannotEdit(source, source.text.length, message, "Close it.");
}

export type NewFact = Partial<FactScope> & { text: string };

/** Where the first block stands that speaks for those below it, or would. */
function firstLeading(doc: Document, nodes: RootContent[]): number {
  const led = itemsWithLeadIns(doc, nodes).find(({ leadIn }) => leadIn)?.leadIn?.line ?? Infinity;
  const at = nodes.findIndex(
    (node) =>
      node.type === "heading" ||
      endLine(node) >= led ||
      (/^(paragraph|blockquote)$/.test(node.type) &&
        !isPlaceholder(wordingOf(doc, node)) &&
        leadsIntoList(wordingOf(doc, node))),
  );
  return at < 0 ? nodes.length : at;
}

/**
 * Adds users' texts as list items to the section under one of `headings`, with the list's own marker.
 * A missing section is added at the end, under the first of `headings`.
 */
export function appendItems(source: Source, headings: readonly string[], items: (string | NewFact)[]): string {
  const { text, part, doc } = withPart(source, headings);
  // New items go above any subheading or lead-in, which would give them a meaning that nobody chose.
  const last = part.nodes.slice(0, firstLeading(doc, part.nodes)).at(-1) ?? part.heading;
  const lastItem = last.type === "list" ? last.children.at(-1) : undefined;
  const [, number, sign = "-"] = (lastItem && /^(\d*)(\S)/.exec(sourceOf(doc.body, lastItem))) ?? [];
  const lines = items.map((item, at) => {
    const marker = number ? `${Number(number) + at + 1}${sign}` : sign;
    return typeof item === "string" ? factMarkdown(item, {}, marker) : factMarkdown(item.text, item, marker);
  });
  return insertAfter(text, endLine(last), lastItem ? lines : ["", ...lines]);
}

/** Replaces what stands under a heading with Markdown that the caller has escaped. */
export function setSection(source: Source, heading: string, markdown: string): string {
  const { text, part } = withPart(source, [heading]);
  const top = endLine(part.heading);
  const emptied = replaceLines(text, top + 1, endLine(part.nodes.at(-1) ?? part.heading), []);
  return markdown ? insertAfter(emptied, top, ["", markdown]) : emptied;
}

interface TableLayout {
  columns: string[];
  /** Each row's cell in the column that the table is sorted by. Rows are one line each, from `firstLine` on. */
  sortKeys: string[];
  firstLine: number;
}

/** Each table as the last edit left it. Adopting a project adds hundreds of rows, and each parse reads them all. */
const editedTables = new Slots<TableLayout>();

const tableKey = (text: string, heading: string, sortColumn: string): string => `${heading}\n${sortColumn}\n${text}`;

function layoutOf({ text, path }: Source, heading: string, sortColumn: string): TableLayout | undefined {
  const known = editedTables.get(tableKey(text, heading, sortColumn));
  if (known) return known;
  const doc = parseDocument(text, path);
  const table = tablesUnder(doc, heading).at(-1);
  if (!table) return undefined;
  const rows = rowsUnder(doc, heading).filter(({ line }) => line > startLine(table));
  return {
    columns: columnsOf(table),
    sortKeys: rows.map((row) => row.cell(sortColumn)),
    firstLine: startLine(table) + 2,
  };
}

/**
 * Adds a row to the table under `heading`, making the table if there is none. `cells` is Markdown by column
 * heading. With `sortBy`, the row goes before the first whose cell in that column sorts after `sortBy.value`.
 */
export function addTableRow(
  source: Source,
  heading: string,
  cells: Record<string, string>,
  sortBy = { column: "", value: "" },
): string {
  const row = (values: string[]): string => `| ${values.map(tableCell).join(" | ")} |`;
  const layout = layoutOf(source, heading, sortBy.column);
  if (!layout) {
    const { text, part } = withPart(source, [heading]);
    const names = Object.keys(cells);
    const lines = ["", row(names), row(names.map(() => "---")), row(Object.values(cells))];
    return insertAfter(text, endLine(part.nodes.at(-1) ?? part.heading), lines);
  }
  const { columns, sortKeys, firstLine } = layout;
  const byKey = new Map(Object.entries(cells).map(([name, value]) => [headingKey(name), value]));
  const next = sortBy.column ? sortKeys.findIndex((key) => compareText(key, sortBy.value) > 0) : -1;
  const at = next < 0 ? sortKeys.length : next;
  const added = row(columns.map((key) => byKey.get(key) ?? ""));
  const text = replaceLines(source.text, firstLine + at, firstLine + at - 1, [added]);
  editedTables.delete(tableKey(source.text, heading, sortBy.column));
  editedTables.set(tableKey(text, heading, sortBy.column), {
    ...layout,
    sortKeys: sortKeys.toSpliced(at, 0, sortBy.value),
  });
  return text;
}

/** Gives a list item or paragraph new text from a user, under its own marker; undefined removes it. */
export function replaceItem(
  text: string,
  place: { line: number; endLine: number },
  replacement?: string,
  scope: Partial<FactScope> = {},
): string {
  const lines = text.split("\n");
  if (replacement === undefined) {
    const leavesTwoBlanks = !lines[place.line - 2]?.trim() && lines[place.endLine]?.trim() === "";
    return replaceLines(text, place.line - Number(leavesTwoBlanks && place.line > 1), place.endLine, []);
  }
  const [, marker] = /^( {0,3}(?:[-*+]|\d{1,9}[.)]))[ \t]/.exec(lines[place.line - 1] ?? "") ?? [];
  // A paragraph stays one only if the text cannot be read as several facts.
  const staysParagraph =
    !marker && factMarkdown("", scope) === "- " && !/\n|^([-*+>]|\d+[.)])/.test(replacement.trim());
  const written = staysParagraph ? escapeBlock(replacement.trim()) : factMarkdown(replacement, scope, marker);
  return replaceLines(text, place.line, place.endLine, [written]);
}

/** Adds Markdown as it is at the end of the section under one of `headings`. List items join a list that ends it. */
export function appendMarkdown(source: Source, headings: readonly string[], markdown: string): string {
  const { text, part } = withPart(source, headings);
  const last = part.nodes.at(-1) ?? part.heading;
  const joins = last.type === "list" && /^([-*+]|\d+[.)])\s/.test(markdown);
  return insertAfter(text, endLine(last), joins ? [markdown] : ["", markdown]);
}
