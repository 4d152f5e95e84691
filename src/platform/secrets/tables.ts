// The cells of Markdown tables that hold one word, with the words that could say what it is.
export interface Cell {
  value: string;
  start: number;
  /** The cell to its left. */
  label: string;
  /** Its column's heading. */
  heading: string;
}

const ROW = /^[^|\n\r]*\|.*/gm;
const CELL = /(?:\\.|[^|\\])+|(?<=\|)(?=\|)/g;
const RULE = /^[\s|:]*-[\s|:-]*$/;
const ONE_WORD = /^(\s*[`"']?)([^\s`"']{4,300})[`"']?\s*$/;

const wordsOf = (cell: string): string => cell.replace(/[`*"]/g, "").trim();

export function oneWordCells(text: string): Cell[] {
  const cells: Cell[] = [];
  let above = { texts: [""], end: -1 };
  let headings: string[] | undefined;
  for (const { 0: row, index: rowStart } of text.matchAll(ROW)) {
    if (!/^\r?\n$/.test(text.slice(above.end, rowStart))) headings = undefined;
    const matches = [...row.trimEnd().matchAll(CELL)];
    const texts = matches.map(([cell]) => wordsOf(cell));
    if (RULE.test(row)) headings = above.texts;
    // A pipe in a sentence or a command starts no table.
    else if (headings ?? /^\s*\|/.test(row)) {
      for (const [at, { 0: cell, index }] of matches.entries()) {
        const [, lead = "", value] = ONE_WORD.exec(cell) ?? [];
        const start = rowStart + index + lead.length;
        if (value) cells.push({ value, start, label: texts[at - 1] ?? "", heading: headings?.[at] ?? "" });
      }
    }
    above = { texts, end: rowStart + row.length };
  }
  return cells;
}
