import type { Table, TableCell } from "mdast";
import { toString } from "mdast-util-to-string";
import { headingKey } from "../headings.js";
import { partsNamed, type Document } from "./document.js";
import { startLine } from "./markdown.js";

export interface Row {
  line: number;
  /** The text of the cell under a column's heading, without backticks; empty if there is none. */
  cell(column: string): string;
  /** The first code span in that cell. */
  code(column: string): string | undefined;
}

export function tablesUnder(doc: Document, heading: string): Table[] {
  return partsNamed(doc, heading).flatMap((part) => part.nodes.filter((node) => node.type === "table"));
}

export function columnsOf(table: Table): string[] {
  return table.children[0]?.children.map((cell) => headingKey(toString(cell))) ?? [];
}

/** The rows of the tables under `heading`, whatever the order of their columns. */
export function rowsUnder(doc: Document, heading: string): Row[] {
  return tablesUnder(doc, heading).flatMap((table) => {
    const columns = columnsOf(table);
    return table.children.slice(1).map((row) => {
      const find = (column: string): TableCell | undefined => row.children[columns.indexOf(headingKey(column))];
      return {
        line: startLine(row),
        cell: (column) => toString(find(column)).trim().normalize("NFC"),
        code: (column) => find(column)?.children.find((node) => node.type === "inlineCode")?.value,
      };
    });
  });
}
