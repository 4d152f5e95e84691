import { diffLines } from "diff";
import fc from "fast-check";
import { expect, it } from "vitest";
import { addTableRow, appendItems, replaceItem, setSection } from "../../src/context/edit/markdown.js";
import { factsOf } from "../../src/context/parse/facts.js";
import { parseDocument, sectionsOf, textUnder } from "../../src/context/syntax/document.js";
import { escapeBlock } from "../../src/context/syntax/escape.js";
import { rowsUnder } from "../../src/context/syntax/table.js";

const RUNS = { seed: 7, numRuns: 200 };
const path = "doc.md";

const docs = fc
  .tuple(
    fc.constantFrom("", "---\nid: a\n---\n# A\n\n```\n## Traps\n```\n\n"),
    fc.constantFrom("## Traps\n", "TRAPS\n-----\n", "## Known Traps ##\n"),
    fc.constantFrom(
      "",
      "\n<!-- hint -->\n",
      "- One\n- Two\n",
      "\n * One\n\n * Two\n   more\n",
      "\n9. One\n",
      "\nOne\n\nTwo\n",
      "\n- One\n\n### Old\n",
      "\n+ One\n  ```\n  x\n  ```\n",
    ),
    fc.constantFrom("", "## Notes\n\nKept", "\n\n## Notes\n\nKept\n"),
  )
  .map((parts) => parts.join(""));

const lines = fc.constantFrom(
  "Word",
  "## Next Step",
  "---",
  "===",
  "```",
  "</script>",
  "<!-- x",
  "`a<b`",
  "$(x) 'q'",
  "| a | b |",
  "[a]: b",
  "陷阱",
);
const texts = fc.array(lines, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("\n"));
const trapsIn = (text: string) => factsOf(parseDocument(text, path)).traps;
const wordsIn = (text: string) => trapsIn(text).map((trap) => trap.text);
const headingsIn = (text: string) => sectionsOf(parseDocument(text, path)).map(({ heading }) => heading);
const HEADINGS = ["Traps", "Known Traps"];

it("appends items that read back as typed, and removes no line", () => {
  fc.assert(
    fc.property(docs, fc.array(texts, { minLength: 1, maxLength: 2 }), (text, added) => {
      const edited = appendItems({ path, text }, HEADINGS, added);
      expect(wordsIn(edited)).toEqual([...wordsIn(text), ...added]);
      expect(headingsIn(edited)).toEqual(headingsIn(text));
      expect(diffLines(text, edited).filter(({ removed }) => removed)).toEqual([]);
    }),
    RUNS,
  );
});

it("replaces or removes one item and leaves the others", () => {
  fc.assert(
    fc.property(docs, fc.nat(1), fc.option(texts, { nil: undefined }), (text, at, replacement) => {
      const trap = trapsIn(text)[at];
      fc.pre(trap !== undefined);
      const edited = replaceItem(text, trap, replacement);
      expect(wordsIn(edited)).toEqual(wordsIn(text).toSpliced(at, 1, ...(replacement ? [replacement] : [])));
      expect(headingsIn(edited)).toEqual(headingsIn(text));
    }),
    RUNS,
  );
});

it("sets a section, whether or not it is there", () => {
  fc.assert(
    fc.property(docs, texts, (text, words) => {
      const edited = setSection({ path, text }, "Notes", escapeBlock(words));
      expect(textUnder(parseDocument(edited, path), "Notes")).toBe(words);
      expect(wordsIn(edited)).toEqual(wordsIn(text));
    }),
    RUNS,
  );
});

it("keeps a table in order, and its other rows as they are", () => {
  const table = "## Map\n\n|Note|  Module |\n|-|-|\n|x|m  |\n\nBelow\n";
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[a-z][a-z|]{0,3}$/), { maxLength: 5 }), (ids) => {
      const add = (text: string, id: string) =>
        addTableRow({ path, text }, "Map", { Module: id }, { column: "Module", value: id });
      const edited = ids.reduce(add, table);
      expect(rowsUnder(parseDocument(edited, path), "Map").map((row) => row.cell("Module"))).toEqual(
        [...ids, "m"].sort(),
      );
      expect(diffLines(table, edited).filter(({ removed }) => removed)).toEqual([]);
    }),
    { ...RUNS, numRuns: 50 },
  );
});

it("refuses to add a section inside an open fence", () => {
  expect(() => appendItems({ path, text: "```\nx\n" }, HEADINGS, ["a"])).toThrow(
    expect.objectContaining({ code: "cannot-edit" }),
  );
});

it("tells headings apart in any script", () => {
  const text = "## Обзор\n\nold\n\n## Данные\n\nkept\n\n## 개요\n\nkept\n";
  expect(setSection({ path: "a.md", text }, "обзор", "new")).toBe(text.replace("old", "new"));
});
