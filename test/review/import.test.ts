import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { draftImportedFacts, reconcile } from "../../src/adoption/reconcile/reconcile.js";
import { isFactChange } from "../../src/inbox/change.js";
import { Sandbox, type Files } from "../support/sandbox.js";
import { acceptAll, shop } from "./shop.js";

const lineOf = (evidence: string[] = []) => Number(evidence[0]?.split(":")[1]);

async function factsIn(files: Files | Sandbox) {
  const drafts = await draftImportedFacts((files instanceof Sandbox ? files : new Sandbox(files)).project);
  return drafts
    .toSorted((a, b) => lineOf(a.evidence) - lineOf(b.evidence))
    .flatMap(({ change }) => (isFactChange(change) ? change : []));
}

const rulesIn = async (text: string, path = "AGENTS.md") => (await factsIn({ [path]: text })).map((one) => one.text);

describe("a rule's lead-in", () => {
  it.each([
    ["**Never:**\n\n- Use floats", "Never: Use floats"],
    ["## Don't\n\n- Use floats", "Don't: Use floats"],
    ["# Forbidden\n\n- Use floats", "Forbidden: Use floats"],
    ["Do not\n- Use floats", "Do not: Use floats"],
    ["## Never\n\n### Money\n\n- Use floats", "Never: Money: Use floats"],
    ["These are banned.\n\n- Use floats", "These are banned: Use floats"],
    ["✅ **Good**\n- Use cents\n❌ **Bad**\n- Use floats", "❌ **Bad**: Use floats"],
    ["- Do:\n- Use cents\n- Don't:\n- Use floats", "Don't: Use floats"],
    ["Never:\n\n- Round\n\n```js\nround(x)\n```\n\n- Use floats", "Never: Use floats"],
    ["<forbidden>\n- Use floats\n</forbidden>", "forbidden: Use floats"],
    ["## 禁止\n\n- 使用浮点数", "禁止: 使用浮点数"],
    ["| Don't | Do |\n| - | - |\n| Use floats | Use cents |", "Don't: Use floats; Do: Use cents"],
    ["- Never:\n  - use floats\n  - round twice", "Never:\n- use floats\n- round twice"],
    ["## Do not\n\n- Do not use floats", "Do not use floats"],
    ["## Avoid\n\n- Floats\n\n**Instead:**\n\n- Use cents", "Instead: Use cents"],
    ["## Pitfalls to avoid\n\n### Rounding\n\n- Use cents", "Rounding: Use cents"],
    ["## Pitfalls to avoid\n\n### Speed\n\n- Cache rates\n- Profile hot paths", "Speed: Profile hot paths"],
    ["## Pitfalls to avoid\n\n### Threads\n\n- Views must be drawn last", "Threads: Views must be drawn last"],
    ["## Mistakes\n\n### Speed\n\n- Cache rates\n- Polling in a loop", "Mistakes: Speed: Polling in a loop"],
    ["## Mistakes\n\n### Money\n\n- Floats for totals", "Mistakes: Money: Floats for totals"],
    ["**Ask first:**\n\n- Changing the release workflow", "Ask first: Changing the release workflow"],
    ["## Before a release\n\n- Bump the schema", "Before a release: Bump the schema"],
    ["# Shop\n\n## Code style\n\n### Python\n\n- Use type hints", "Python: Use type hints"],
    ["| Rule | Why |\n| - | - |\n| Never round. | Drift |", "Never round. Why: Drift"],
    ["# Shop\n\n## Security guidelines\n\n- Escape all output", "Escape all output"],
  ])("%j", async (text, whole) => {
    expect((await rulesIn(text)).at(-1)).toBe(whole);
  });

  it("survives any mix of marks and line ends", async () => {
    const lead = fc.constantFrom("## Never", "**Never:**", "Never:", "**Never**", "Never", "__Never__:", "> Never:");
    const layout = fc.tuple(lead, fc.constantFrom("-", "*", "1.", "•"), fc.constantFrom("\n", "\r\n"), fc.boolean());
    const holds = fc.asyncProperty(layout, async ([label, marker, end, isSpaced]) => {
      const lines = [
        "\ufeff# Shop",
        "",
        label,
        ...(isSpaced ? [""] : []),
        `${marker} Use floats`,
        `${marker} Log keys`,
      ];
      expect(await rulesIn(lines.join(end))).toEqual(["Never: Use floats", "Never: Log keys"]);
    });
    await fc.assert(holds, { seed: 14, numRuns: 30 });
  });
});

it("takes a rule for where it stands, with its sub-items, steps and short example", async () => {
  const text = [
    "## Conventions\n\n- Money in whole cents\n- Sort imports:\n  1. built-ins\n  2. ours",
    "## Forms\n\n- Debounce every field.\n\nName handlers like so:\n\n```js\nonSave()\n```",
    "## Adding a page\n\n1. Write it\n2. Add it to the index",
    "## Required log fields\n\n- `user`\n- `status`",
    "Tooling: npm\n- npm run lint\n\n    Naming\n    - Use kebab-case.",
  ];
  expect(await rulesIn(text.slice(0, 4).join("\n\n"))).toEqual([
    "Money in whole cents",
    "Sort imports:\n1. built-ins\n2. ours",
    "Forms: Debounce every field.",
    "Forms: Name handlers like so:\n```js\nonSave()\n```",
    "Adding a page:\n1. Write it\n2. Add it to the index",
    "Required log fields: `user`, `status`",
  ]);
  expect(await rulesIn(text[4]!, ".cursorrules")).toContain("Use kebab-case.");
});

it("leaves out to-dos, set-up, descriptions, and commands that are forbidden", async () => {
  const box = shop({
    "AGENTS.md": [
      "You are an expert who must help.",
      "## Setup\n\n1. Install Node\n2. Copy the env file",
      "## Tools\n\n- **prettier**: a formatter, to ensure one style.",
      "## Left to build\n\n- Add ten more towns",
      "## Cart\n\n- [ ] Add coupons",
      "## Never\n\n- Run `npm run build`",
    ].join("\n\n"),
  });
  const { filed } = await reconcile(box.project);
  expect(filed.map(({ summary }) => summary)).toEqual(["Never: Run `npm run build`"]);
});

it.each([
  ["guides/AGENTS.md", "", { appliesTo: ["guides"] }],
  [".cursor/rules/a.mdc", "globs: *.go, web/**/*.{ts,tsx}", { appliesTo: ["**/*.go", "web/**/*.{ts,tsx}"] }],
  [".cursor/rules/a.mdc", "globs: *.go\nalwaysApply: true", {}],
  [".cursor/rules/a.mdc", "description: Use when adding a route\nglobs:", { when: "adding a route" }],
  ["web/.cursor/rules/a.mdc", 'globs: ["src/**", "!**/*.d.ts"]', { appliesTo: ["web/src"], when: "outside **/*.d.ts" }],
  [".github/instructions/a.instructions.md", 'applyTo: "web/**"', { appliesTo: ["web"] }],
  [".github/instructions/a.instructions.md", "applyTo: '**'", {}],
  [".claude/rules/api/a.md", 'paths:\n  - "api/**/*.py" # all\n  - cli', { appliesTo: ["api/**/*.py", "cli"] }],
  [".windsurf/rules/a.md", "trigger: glob\nglobs: *.rs", { appliesTo: ["**/*.rs"] }],
  [".claude/CLAUDE.md", "", {}],
  [".clinerules", "", {}],
  [".clinerules/a.md", "", {}],
])("scopes %s with %j", async (path, front, scope) => {
  const facts = await factsIn({ [path]: `${front && `---\n${front}\n---\n`}- Never guess\n` });
  expect(facts).toEqual([{ kind: "constraint", text: "Never guess", source: path, ...scope }]);
});

it("keeps the title of a file on one topic, where nothing else says how far it holds", async () => {
  expect(await rulesIn("# Emails\n\n- Never shout\n", ".claude/rules/emails.md")).toEqual(["Emails: Never shout"]);
  expect(await rulesIn("# Shop\n\n- Never shout\n", ".claude/rules/base.md")).toEqual(["Never shout"]);
});

it("follows imports within the project, and reads no fixture", async () => {
  const box = new Sandbox({
    ".gitignore": "mine.md\n",
    "web/CLAUDE.md": "@../docs/a.md and @../mine.md, not `@../docs/c.md` or @../../out.md\n",
    "docs/a.md": "- Never guess\n\n@b.md\n",
    "docs/b.md": "@a.md\n\n- Never round\n",
    "docs/c.md": "- Never quote\n",
    "mine.md": "- Never share\n",
    "test/fixtures/app/AGENTS.md": "- Never count\n",
  });
  expect(await factsIn(box)).toMatchObject([
    { text: "Never guess", appliesTo: ["web"], source: "docs/a.md" },
    { text: "Never round", appliesTo: ["web"], source: "docs/b.md" },
  ]);
  expect(fs.existsSync(box.path(".context"))).toBe(false);
});

it("quotes each rule once, names every file that says it, and ranks the specific first", async () => {
  const rules = "- Write clean, readable code\n- Never hardcode a secret or a key\n";
  const box = new Sandbox({
    "AGENTS.md": rules,
    "CLAUDE.md": rules,
    "db/AGENTS.md": "- Never call `sync` in a hook\n",
  });
  expect(await draftImportedFacts(box.project)).toMatchObject([
    { quotes: [{ source: "db/AGENTS.md:1", text: "- Never call `sync` in a hook" }] },
    { change: { source: "AGENTS.md; CLAUDE.md" }, evidence: ["AGENTS.md:2", "CLAUDE.md:2"] },
    { change: { text: "Write clean, readable code" } },
  ]);
});

it("holds a folder's rule there alone once accepted, with links that lead somewhere", () => {
  const box = shop({
    "src/cart/tone.md": "Plain.\n",
    "src/cart/AGENTS.md":
      "- Never shout; see [tone](./tone.md#a), [that][t], [gone](x.md), `[a](b)`.\n\n[t]: tone.md\n",
  });
  box.cmap("reconcile", "--write-inbox");
  acceptAll(box);
  expect(box.cmap("why", "src/cart/total.ts")).toContain(
    "see [tone](/src/cart/tone.md#a), [that](/src/cart/tone.md), gone, `[a](b)`.",
  );
  expect(box.cmap("why", "src/auth/login.ts")).not.toContain("shout");
  expect(box.run(["verify", "--drift"]).status).toBe(0);
});

it("reads no-break spaces as spaces, and lists a rule that cannot be a fact without losing the others", async () => {
  const box = shop({ "AGENTS.md": `##\u00a0Never\n\n-\u00a0Guess\n- Ring\u0007\n- ${"go on ".repeat(300)}\n` });
  expect(await reconcile(box.project)).toMatchObject({
    filed: [{ summary: "Never: Guess" }],
    notProposed: [
      { line: 4, reason: expect.stringContaining("control character") },
      { line: 5, reason: "too long for one fact" },
    ],
  });
});

describe("decision records", () => {
  it("are read in reStructuredText and AsciiDoc", async () => {
    const facts = await factsIn({
      "docs/decisions/1.rst":
        "=======\n1. Jobs\n=======\n\n:Status: Accepted\n:Date: 2020-02-03\n\nDecision\n--------\n\nUse ``rows``; see `why <https://a.example>`_.\n",
      "docs/decisions/2.adoc":
        "= 2. Dates\n\n== Status\n\nAccepted\n\n== Context\n\nZones.\n\n== Decision\n\n* UTC\n* ISO\n",
    });
    expect(facts).toMatchObject([
      { title: "Jobs", text: "Jobs\nUse `rows`; see [why](https://a.example).", date: "2020-02-03" },
      { title: "Dates", text: "Dates\n- UTC\n- ISO" },
    ]);
  });

  const record = (status: string) => ({ "adr/1.md": `# Cents\n\n${status}\n\n## Decision\n\nUse them.\n` });

  it.each([
    "**Status:** ✅ Accepted (2020-01-01), supersedes 3",
    "| Date | Status |\n| - | - |\n| 2020 | Draft |\n| 2021 | Approved |",
    "## Status\n\nAccepted\n\nAmended by [5](5.md)",
    "## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected",
    "状态：已接受",
    "## Statut\n\nAcceptée",
  ])("is proposed with %j", async (status) => {
    expect(await factsIn(record(status))).toHaveLength(1);
  });

  it.each([
    "Status: Accepted, superseded by 5",
    "Status: not accepted",
    "Status: proposed | accepted | rejected",
    "Status: accepted | rejected",
    "Status: parked",
    "## Status",
    "| Status | Date |\n| - | - |\n| Superseded | 2020 |",
    "> **Note:** This record has been superseded by 5.\n\nStatus: Accepted",
    "![](https://img.shields.io/badge/status-rejected-red)",
    "## Status\n\nAkzeptiert\n\nErsetzt durch 5",
    "## Status\n\nAccepted\n\nVervangen door [5](5.md)",
    "## ステータス\n\n却下",
  ])("is not proposed with %j", async (status) => {
    expect(await factsIn(record(status))).toEqual([]);
  });

  it("are listed when they are not proposed, by a bare reconcile that tries every adapter", () => {
    const box = shop({
      "adr/1.adoc": "= Local dates\n\n== Status\n\nSuperseded by 2\n\n== Decision\n\nLocal.\n",
      "adr/2.md": "# Päivät\n\n## Tilanne\n\nHylätty\n\n## Päätös\n\nUTC.\n",
      "CLAUDE.md": "- Never guess\n",
      ".gsd/PLAN.md": "- Decision: keep carts in Redis\n",
    });
    expect(box.json("reconcile")).toMatchObject({
      filed: [{ kind: "decision" }, { kind: "constraint" }],
      notProposed: [
        { path: "adr/1.adoc", line: 1, reason: 'its status is "Superseded by 2"' },
        { path: "adr/2.md", line: 1, reason: "no status was found" },
      ],
    });
    expect(box.cmap("reconcile", "--from", "adr")).toContain(
      'Not proposed:\n  adr/1.adoc:1: its status is "Superseded',
    );
  });
});
