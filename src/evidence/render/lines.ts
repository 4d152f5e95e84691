// The pieces that every answer's text is made of.
import { labelOf, type Answer, type Located, type SymbolRow } from "../queries/answer.js";

export type Line = string | false | undefined;

/** ` [auth]`, where a module owns the file. */
export function owner({ module }: Pick<Located, "module">): string {
  return module ? `  [${module}]` : "";
}

export function symbolLine(row: SymbolRow): string {
  const hidden = row.exported || row.container ? "" : " (not exported)";
  return `${row.path}:${row.line}  ${labelOf(row)}${hidden}${owner(row)}`;
}

/** `label (3): a, b, c`, or nothing for an empty list. */
export function listLine(label: string, items: readonly string[], total = items.length): Line {
  const more = total > items.length ? `, … ${total - items.length} more` : "";
  return total > 0 && `${label} (${total}): ${items.join(", ")}${more}`;
}

/** The answer's lines, then the note that it was cut. */
export function page({ truncated, total }: Answer, lines: Line[], shown?: number): string {
  const count = shown === undefined ? "Some lists are cut" : `… ${shown} of ${total} shown`;
  return [...lines, truncated && `${count}; --limit 0 shows all.`]
    .filter((line) => typeof line === "string")
    .join("\n");
}

/** A page of one line for each row, or of `none`. */
export function listPage(answer: Answer, lines: string[], none: string): string {
  return page(answer, lines.length > 0 ? lines : [none], lines.length);
}
