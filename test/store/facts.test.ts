import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { appendItems } from "../../src/context/edit/markdown.js";
import { factId } from "../../src/context/fact-id.js";
import { HEADINGS } from "../../src/context/headings.js";
import { parseFile } from "../../src/context/parse/file.js";

const PATH = ".context/modules/auth.md";
const docOf = (body: string) => `---\ncontext_type: module\n---\n# Module: auth\n\n${body}\n`;
const parse = (text: string) => parseFile(PATH, () => text);
const factsIn = (text: string) => [...parse(text).module.constraints, ...parse(text).module.traps];
const facts = (body: string) => factsIn(docOf(`## Constraints\n${body}`));
const texts = (body: string) => facts(body).map(({ text }) => text);

describe("a lead-in", () => {
  it.each([
    ["### Never\n- Store it\n- Log it", ["Never: Store it", "Never: Log it"]],
    ["### Never\n\nStore it", ["Never: Store it"]],
    ["### Security\n#### Never\n- Store it\n### Speed\n- Cache it", ["Security: Never: Store it", "Speed: Cache it"]],
    ["**Don't:**\n- Store it", ["Don't: Store it"]],
    ["**Never**:\n\n1. Store it", ["Never: Store it"]],
    ["**Never**\n\n<!-- really -->\n- Store it", ["Never: Store it"]],
    ["Do not:\n- Store it\n\nTokens expire.", ["Do not: Store it", "Tokens expire."]],
    ["Avoid\n- Globals", ["Avoid: Globals"]],
    ["All of the following are forbidden.\n- Globals", ["All of the following are forbidden: Globals"]],
    ["Avoid these.\n- Globals", ["Avoid these: Globals"]],
    ["Things we must never do here.\n- Drop it", ["Things we must never do here: Drop it"]],
    ["What not to do\n- Drop it", ["What not to do: Drop it"]],
    ["Never use\n- Globals", ["Never use: Globals"]],
    ["DO NOT ⛔\n- Drop it", ["DO NOT ⛔: Drop it"]],
    ["❌ Anti-patterns\n\n- Sleep in tests", ["❌ Anti-patterns: Sleep in tests"]],
    ["*Forbidden*\n- Globals", ["Forbidden: Globals"]],
    ["严禁\n\n- 明文存储", ["严禁: 明文存储"]],
    ["Never use eval\n- Hash it", ["Never use eval", "Hash it"]],
    ["禁止：\n- 明文存储", ["禁止: 明文存储"]],
    ["**Never:**\n- Store it\n**Always:**\n- Hash it", ["Never: Store it", "Always: Hash it"]],
    ["- Never:\n  - Store it", ["Never:\n- Store it"]],
    ["Tokens expire after an hour.\n- Hash it", ["Tokens expire after an hour.", "Hash it"]],
    ["Start it with:\n```sh\nrun\n```\n- Hash it", ["Start it with:\n```sh\nrun\n```", "Hash it"]],
    ["### Never use eval\n### Security", ["Never use eval"]],
  ])("stays with its items in %j", (body, expected) => expect(texts(body)).toEqual(expected));

  it("is part of the id, and the id of cmap 0.3 is kept beside it", () => {
    expect(facts("Never:\n- Store it")[0]).toMatchObject({
      id: factId("Never: Store it"),
      formerId: factId("Store it"),
      leadInParagraph: { id: factId("Never:"), line: 7 },
    });
  });

  it.each(["### Never\n- Store it", "Never:\n\n- Store it", "- Hash it\n\nDo not:\n- Store it", "**Never**"])(
    "does not take in a new fact, in %j",
    (body) => {
      const text = appendItems({ path: PATH, text: docOf(`## Constraints\n${body}`) }, HEADINGS.constraint, [
        "Salt it",
      ]);
      expect(
        factsIn(text)
          .map((fact) => fact.text)
          .sort(),
      ).toEqual([...texts(body), "Salt it"].sort());
    },
  );
});

describe("a scope", () => {
  const SCOPE = { appliesTo: ["src/a.ts", "src/b/**"], symbols: ["Spinner.render"], when: "adding output" };

  it.each([
    "- Be quiet.\n  - Applies to: `src/a.ts`, `src/b/**`\n  - Symbols: `Spinner.render`\n  - When: adding output",
    "* Be quiet.\n    * **Applies to:** ./src/a.ts, src/b/**\n    * symbol: Spinner.render()\n    * **When**: adding\n      output",
    "1. Be quiet.\n\n   - Applies to:\n     - `src\\a.ts`\n     - `src/b/**`\n   - Symbols: `Spinner::render`\n   - When：adding output",
    "Be quiet.\n- Applies to: `src/a.ts` and `src/b/**`\n- Symbols: `Spinner.render`\n- When: adding output",
  ])("is read from %j, and is no part of the id", (body) => {
    expect(facts(body)).toMatchObject([{ id: factId("Be quiet."), text: "Be quiet.", ...SCOPE }]);
  });

  it.each([
    "Applies to: all public endpoints",
    "Applies to: `src/a.ts` and its callers",
    "Applies to: `../x`",
    "Applies to: `/api/login`",
    "Applies to: https://example.com/a",
    "Applies to: [a](../../src/a.ts)",
    "Why: pipes",
  ])("leaves %j in the text", (item) =>
    expect(facts(`- Be quiet.\n  - ${item}`)).toMatchObject([{ text: `Be quiet.\n- ${item}`, appliesTo: [] }]),
  );

  it("keeps the id that cmap 0.3 gave the fact", () => {
    expect(facts("- Be quiet.\n  - Source: RFC 1")[0]).toMatchObject({
      source: "RFC 1",
      formerId: factId("Be quiet.\n- Source: RFC 1"),
    });
  });

  it("reads back as it was written, whatever the fact says", () => {
    const line = fc.constantFrom(
      "Be quiet",
      "- When: never",
      "- Applies to: `x`",
      "- When\\: so",
      "- more",
      "# Title",
      "a: b",
    );
    const names = (...all: string[]) => fc.uniqueArray(fc.constantFrom(...all));
    const fact = fc.record({
      text: fc.array(line, { maxLength: 3 }).map((lines) => ["Keep it", ...lines].join("\n")),
      appliesTo: names("a b/c,d.ts", "src/**/*.{ts,js}", "Makefile", "app/(shop)/[id]", "文档"),
      symbols: names("A.b", "$c", "A.#d"),
      when: fc.constantFrom(undefined, "adding `x`, or <b>", "# one"),
      source: fc.constantFrom(undefined, "commit 1101d355", "a.ts:3"),
    });
    const property = fc.property(fc.array(fact, { minLength: 1, maxLength: 3 }), (all) => {
      const text = appendItems({ path: PATH, text: docOf("## Traps") }, HEADINGS.trap, all);
      expect(factsIn(text)).toMatchObject(all);
    });
    fc.assert(property, { seed: 13, numRuns: 100 });
  });

  it("of a decision is in its front matter", () => {
    const text =
      "---\napplies_to: [./src/a.ts, 'src/b/**']\nsymbols: Spinner.render\nwhen: adding output\n---\n# Quiet\n";
    expect(parseFile(".context/decisions/quiet.md", () => text).decisions).toMatchObject([SCOPE]);
  });
});

describe("a heading", () => {
  it.each([
    ["Key Constraints", "constraint"],
    ["Constraints & Traps", "constraint"],
    ["1. Constraints", "constraint"],
    ["约束 Constraints", "constraint"],
    ["⚠️ Known traps:", "trap"],
    ["已知陷阱", "trap"],
  ])("such as %s is read", (heading, kind) => {
    expect(factsIn(docOf(`## ${heading}\n- Totals are in cents`))).toMatchObject([
      { kind, text: "Totals are in cents" },
    ]);
    expect(parse(docOf(`## ${heading}\n- Totals are in cents`)).findings).toEqual([]);
  });

  it("below one of the other kind changes the kind", () => {
    expect(facts("- One\n### Traps\n- Two")).toMatchObject([{ kind: "constraint" }, { kind: "trap", text: "Two" }]);
  });

  it.each([
    "## Gotchas\n- It races",
    "## Rules\nRound once.",
    "## Contraints\n- Round once",
    "## Constraints for plugins only\n- Round once",
    "## 注意事项\n- 不能叠加",
    "## Notes\n- Never round twice\n- Always log",
    "## Notes\n**Don't:**\n- Round twice",
  ])("that looks like rules and is not read is named: %j", (body) => {
    expect(parse(docOf(body)).findings).toMatchObject([{ code: "unread-rules", line: 6 }]);
  });

  it.each([
    "## Rules\n<!-- none -->",
    "## Removed constraints\n- Round once",
    "## Notes\n- It is fast",
    "## Purpose\nRuns rules.",
  ])("raises nothing in %j", (body) =>
    expect(parse(docOf(body))).toMatchObject({ findings: [], module: { constraints: [] } }),
  );
});
