import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { appendItems } from "../../src/context/edit/markdown.js";
import { factsOf } from "../../src/context/parse/facts.js";
import { parseDocument } from "../../src/context/syntax/document.js";
import { mergeFile } from "../../src/review/resolve/file.js";
import { versionsIn } from "../../src/review/resolve/markers.js";
import { CART, CART_DOC } from "./shop.js";

const merged = (base: string, ours: string, theirs: string, path = CART) => mergeFile({ base, ours, theirs }, path);
const rules = (text: string) => `# Cart\n\n## Constraints\n\n${text}`;
const front = (yaml: string) => `---\n${yaml}\n---\n# Cart\n`;

describe("a doc's body", () => {
  it.each([
    [
      "a fact stays above a new subheading",
      "- A\n",
      "- A\n\n### Never\n\n- B\n",
      "- A\n- C\n",
      "- A\n- C\n\n### Never\n\n- B\n",
    ],
    ["and above a new lead-in", "- A\n", "- A\n\nNever:\n- B\n", "- A\n- C\n", "- A\n- C\n\nNever:\n- B\n"],
    [
      "a removed lead-in stays over a new fact",
      "- A\n\nNever:\n\n- B\n",
      "- A\n",
      "- A\n\nNever:\n\n- B\n- C\n",
      "- A\n\nNever:\n\n- C\n",
    ],
    [
      "a renamed heading takes the other's changes",
      "### Money\n\n- Use cents\n- Round once\n",
      "### Prices\n\n- Use cents\n- Round once\n",
      "### Money\n\n- Use cents\n- C\n",
      "### Prices\n\n- Use cents\n- C\n",
    ],
    [
      "a moved fact stays forgotten",
      "- A\n- B\n\n## Traps\n",
      "- B\n\n## Traps\n\n- A\n",
      "- B\n\n## Traps\n",
      "- B\n\n## Traps\n",
    ],
    ["a new order stays", "- A\n- B\n", "- B\n- A\n", "- A\n- C\n- B\n", "- B\n- A\n- C\n"],
    ["a fact that both add stands once", "- A\n", "- A\n- B\n", "- B\n- A\n", undefined],
    [
      "a wider scope goes with its fact",
      "- A\n  - Symbols: `a`\n- B\n",
      "- B\n",
      "- A\n  - Symbols: `a`, `b`\n- B\n",
      "- B\n",
    ],
    [
      "a rewording takes a wider scope",
      "- Use cents\n  - Symbols: `a`\n",
      "- Use whole cents\n  - Symbols: `a`\n",
      "- Use cents\n  - Symbols: `a`, `b`\n",
      "- Use whole cents\n  - Symbols: `a`, `b`\n",
    ],
    [
      "a code block stays with its fact",
      "Do this.\n\n```\nx\n```\n",
      "Do this.\n\n```\nx\n```\n\nAnd that.\n\n```\nx\n```\n",
      "Be brief.\n",
      undefined,
    ],
  ])("%s", (_, base, ours, theirs, expected) => {
    const results = [merged(rules(base), rules(ours), rules(theirs)), merged(rules(base), rules(theirs), rules(ours))];
    const [first, second] = results.map(({ text }) =>
      factsOf(parseDocument(text, CART))
        .constraints.map((fact) => fact.text)
        .sort(),
    );
    expect(first).toEqual([...new Set(second)]);
    for (const result of expected ? results : [])
      expect(result).toEqual({ text: rules(expected!), conflicts: [], notes: [] });
  });

  it("keeps any two additions as they were typed, and every old line", () => {
    const piece = fc.constantFrom(
      "a",
      "b c",
      "\n",
      "\n\n",
      "- ",
      "## ",
      "`x`",
      "<<<<<<< ",
      "=======",
      "Never:",
      "```",
      "| x |",
      "界",
      "title",
    );
    const words = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
    const add = (text: string, heading: string, item: string) => appendItems({ path: CART, text }, [heading], [item]);
    const read = (text: string) =>
      Object.values(factsOf(parseDocument(text, CART)))
        .flat()
        .map((fact) => fact.kind + fact.text);
    const heading = fc.constantFrom("Constraints", "Traps");
    fc.assert(
      fc.property(heading, words, heading, words, (ourHeading, ourWords, theirHeading, theirWords) => {
        const [ours, theirs] = [
          add(CART_DOC, ourHeading, `Ours ${ourWords}`),
          add(CART_DOC, theirHeading, `Theirs ${theirWords}`),
        ];
        const { text } = merged(CART_DOC, ours, theirs);
        expect(read(text).sort()).toEqual([...new Set([...read(ours), ...read(theirs)])].sort());
        expect(text.split("\n")).toEqual(expect.arrayContaining(CART_DOC.split("\n")));
      }),
      { seed: 7, numRuns: 50 },
    );
  });

  it("keeps both texts of a note", () => {
    const status = (text: string) => `# Status\n\n## Left Off\n\n${text}\n`;
    expect(merged(status("Old"), status("Cart"), status("Login"), ".context/STATUS.md").text).toBe(
      status("Cart\n\nLogin"),
    );
  });
});

describe("settings", () => {
  it.each([
    [
      "aliases: [a, b] # said",
      "aliases: [b, c] # said",
      "aliases: [a, b, 404] # said",
      'aliases: [b, c, "404"] # said',
    ],
    ["aliases: a", "aliases: a, b", "aliases:\n  - c", "aliases: [b, c]"],
    ["module: cart\naliases: [a]", "module: cart", "module: cart\naliases: [a, b]", "module: cart\naliases: [b]"],
    [
      "module: cart",
      "module: cart\nrisk: low",
      "module: cart\n# Why\ntags: [x]",
      "module: cart\nrisk: low\n# Why\ntags: [x]",
    ],
    [
      "relations:\n  tests: [a]",
      "relations:\n  tests: [a, b]",
      "relations:\n  guards: [my-db]",
      "relations:\n  tests: [b]\n  guards:\n    - my-db",
    ],
    [
      "keywords: [a]\nactivity: 1",
      "keywords: [b^2]\nactivity: 2",
      "keywords: [b^3, c]\nactivity: 3",
      "keywords: [b^2, c]\nactivity: 2",
    ],
  ])("merge by key: %j", (base, ours, theirs, expected) => {
    expect(merged(front(base), front(ours), front(theirs))).toMatchObject({ text: front(expected), conflicts: [] });
  });

  it("keep their types in the policy, and two values go to the person", () => {
    const policy = (perBranch: string, more = "") => `checkpoints:\n  per_branch: ${perBranch}\n${more}`;
    const path = ".context/policy.yml";
    expect(merged(policy("false"), policy("false", "  x: 1\n"), policy("true"), path).text).toBe(
      policy("true", "  x: 1\n"),
    );
    const { text, conflicts } = merged(policy("1"), policy("2"), policy("3"), path);
    expect(conflicts).toEqual(["The branches give checkpoints.per_branch two values."]);
    expect(versionsIn(text)).toEqual({ ours: policy("2"), theirs: policy("3") });
  });
});

it("refuses a version that cannot be read, and a file of no known kind", () => {
  expect(() => merged(front("a: 1"), front("a: [1"), front("a: 2"))).toThrow(/Broken YAML/);
  expect(() => merged("a", "b", "c", ".context/refs/plan.txt")).toThrow(/kind of file/);
});

it("reads markers in diff3 style, past an underlined heading, and none that do not pair up", () => {
  const text = "Title\n=======\n<<<<<<< HEAD\na\n||||||| base\nb\n=======\nc\n>>>>>>> other\n";
  expect(versionsIn(text)).toEqual({
    ours: "Title\n=======\na\n",
    base: "Title\n=======\nb\n",
    theirs: "Title\n=======\nc\n",
  });
  expect(versionsIn(text.replace("c\n", "c\n=======\n"))).toBeUndefined();
});

it.each([
  ["applies_to", "src/a", "src/b"],
  ["modules", "auth", "cart"],
])("a decision whose %s one branch removed is not narrowed to what the other added", (key, first, second) => {
  const decision = (line: string) => front(`status: accepted${line}`);
  const sides = [decision(""), decision(`\n${key}: [${first}, ${second}]`)];
  for (const [ours, theirs] of [sides, sides.toReversed()])
    expect(merged(decision(`\n${key}: [${first}]`), ours, theirs, ".context/decisions/a.md").text).toBe(decision(""));
});

it("a column that a project added to MAP is no list, so two new texts in it are left to the person", () => {
  const map = (owner: string) => `## Module Map\n\n| Module | Owner |\n| --- | --- |\n| auth | ${owner} |\n`;
  expect(merged(map("Ask Al."), map("Ask Bo."), map("Ask Cy."), ".context/MAP.md").conflicts).toHaveLength(1);
});

it("a module's row joins two lists of aliases, and leaves two purposes to the person", () => {
  const map = (purpose: string, aliases: string) =>
    `## Module Map\n\n| Module | Purpose | Aliases |\n| --- | --- | --- |\n| auth | ${purpose} | ${aliases} |\n`;
  const merge = (ours: string, theirs: string) => merged(map("Old", "a"), ours, theirs, ".context/MAP.md");
  expect(merge(map("New", "a, b"), map("Old", "a, c")).text).toBe(map("New", "a, b, c"));
  for (const end of ["", "."])
    expect(merge(map(`Signs in${end}`, "a"), map(`Knows who${end}`, "a")).conflicts).toHaveLength(1);
});
