import { describe, expect, it } from "vitest";
import { parseFile } from "../../src/context/parse/file.js";
import { escapeBlock, unescapeBlock } from "../../src/context/syntax/escape.js";
import { parseMarkdown } from "../../src/context/syntax/markdown.js";
import { parseCheckpoint } from "../../src/handoff/parse.js";

const DOC = ".context/modules/cart.md";
const fill = (piece, size = 1_900_000) => piece.repeat(size / piece.length);
const read = (text) => parseFile(DOC, () => text);

describe("a long doc", () => {
  it("finds a link's definition at the far end", () => {
    const tree = parseMarkdown(`[cart]\n\n${"- a\n".repeat(600)}\n[cart]: src/cart.ts\n`, DOC, { inline: true });
    expect(tree.children[0].children).toMatchObject([{ type: "linkReference", identifier: "cart" }]);
  });

  it.each([
    ["list", "", "- `a` ******\n", "list"],
    ["table", "|a|b|\n|-|-|\n", "|`a`|****|\n", "table"],
    ["run of headings", "", "# `a` ******\n", "heading"],
    ["run of link definitions", "", '[a_b]: https://example.com/a_b_c_d "A"\n', "definition"],
    ["fence", "```\n", "`a` ******\n", "code"],
  ])("does not hold a whole %s to the limit of one block", (_, head, line, type) => {
    const { children } = parseMarkdown(head + line.repeat(700), DOC);
    expect(children.at(-1)).toMatchObject({ type });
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
    ["lines in one paragraph", fill("a \n", 150_000)],
    ["indented lines in one paragraph", `a\n${fill("    b\n", 300_000)}`],
    ["unmarked lines in one quote", `> a\n${fill("b|\n", 90_000)}`],
    ["lines that only look like link definitions", `a\n${fill("[a]: b\n", 70_000)}`],
    ["cells in one row", `|a|\n|-|\n${fill("|a", 20_000)}`],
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
