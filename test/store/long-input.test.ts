import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseFile } from "../../src/context/parse/file.js";
import { escapeBlock, unescapeBlock } from "../../src/context/syntax/escape.js";
import { parseMarkdown } from "../../src/context/syntax/markdown.js";
import { parseInWindows } from "../../src/context/syntax/windows.js";
import { parseCheckpoint } from "../../src/handoff/parse.js";

const DOC = ".context/modules/cart.md";
const fill = (piece, size = 1_900_000) => piece.repeat(size / piece.length);
const read = (text) => parseFile(DOC, () => text);

describe("a long doc", () => {
  it("gives the same tree in windows as in one piece", () => {
    const line = fc.constantFrom(
      ...["", "", "text `a`", "## Traps", "---", "- a\n- b\n- c", "- a", "* b", "  - c", "  more", "1. a", "> q"],
      ...["```", "````js", "~~~", "<!--", "-->", "| a | b |\n| - | - |", "| 1 | 2 |\n| 3 | 4 |\n| 5 | 6 |"],
    );
    const whole = (text) => parseMarkdown(text, DOC);
    fc.assert(
      fc.property(fc.array(line, { maxLength: 25, size: "max" }), fc.integer({ min: 1, max: 14 }), (lines, size) => {
        const text = lines.join("\n");
        expect(parseInWindows(text, DOC, whole, size)).toEqual(whole(text));
      }),
      { seed: 3, numRuns: 150 },
    );
  });

  it("keeps every fact and its line", () => {
    const items = Array.from({ length: 1500 }, (_, at) => `- Rule ${at}`);
    const { module } = read(`## Notes\n\`\`\`\n${fill("- a\n", 48_000)}\`\`\`\n## Traps\n${items.join("\n")}\n`);
    expect(module.traps.map(({ text, line }) => [`- ${text}`, line])).toEqual(
      items.map((item, at) => [item, 12_005 + at]),
    );
  });

  it("reads long runs of one character", () => {
    const [run, markers] = [fill("`", 4000), `${fill("- ", 100_000)}x`];
    expect(read(`## Traps\n- a${fill(" ", 200_000)}c\n`).module.traps).toHaveLength(1);
    expect(unescapeBlock(escapeBlock(markers))).toBe(markers);
    expect(parseCheckpoint(`## Changed Files\n- a\n- ${run}x\`\n`, DOC).files).toHaveLength(2);
  });

  it.each([
    ["list items", fill("- a\n")],
    ["table rows", `|a|b|\n|-|-|\n${fill("|a|b|\n")}`],
    ["backticks that close nothing", Array.from({ length: 1900 }, (_, at) => "`".repeat(at)).join("a")],
    ["brackets", fill("[")],
    ["code spans in one paragraph", fill("`a` ", 40_000)],
    ["blank lines in front matter", `---\n${fill("\n")}---\n`],
    ["values in front matter", `---\naliases: [${fill("a,")}]\n---\n`],
  ])("is refused, with the limit, for too many %s", (_, text) => {
    expect(read(text).problem).toMatchObject({
      code: "too-large",
      path: DOC,
      message: expect.stringMatching(/limit of (5|100),000/),
    });
  });
});

it("keeps a secret out of the warning about a broken doc", () => {
  const { problem } = read("---\npaths: [../x?token=hunter2abc]\n---\n");
  expect(problem.message).toContain("token=[REDACTED]");
});
