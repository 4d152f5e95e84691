import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { acceptCandidates, rollback } from "../../src/index.js";
import { factId } from "../../src/context/fact-id.js";
import { readContext } from "../../src/context/read.js";
import { writeStatus } from "../../src/handoff/status.js";
import type { Change } from "../../src/inbox/change.js";
import { ownScriptJudge } from "../../src/review/own-script.js";
import { Sandbox } from "../support/sandbox.js";
import { acceptAll, AUTH, CART, CART_DOC, file, RECORDS, shop } from "./shop.js";

const accept = (box: Sandbox, ids?: string[]) => acceptCandidates(box.project, { ids, all: !ids, reviewer: "tester" });
const cartOf = async (box: Sandbox) => (await readContext(box.root)).modules.find(({ id }) => id === "cart");
const module = "cart";
const cents = factId("Totals are in cents");

/** Each change, with the text of the doc that it replaces and what it leaves there. */
const EDITS: [Change, string, string][] = [
  [{ kind: "path", module, paths: ["src/search"] }, "  - src/cart\n", "  - src/cart\n  - src/search\n"],
  [{ kind: "alias", module, aliases: ["404", "a, b"] }, "[basket]", '[basket, "404", "a, b"]'],
  [
    {
      kind: "keyword",
      module,
      keywords: [
        { word: "coupon", weight: 3 },
        { word: "no", weight: 1 },
      ],
      activity: 12,
    },
    "    - auth\n",
    '    - auth\nkeywords: [coupon^3, "no"]\nactivity: 12\n',
  ],
  [
    { kind: "relation", module, relations: [{ type: "renders", target: "auth", why: "type-only" }] },
    "    - auth\n",
    "    - auth\n  renders:\n    - auth\nrelation_explanations:\n  renders:\n    auth:\n      why: type-only\n",
  ],
  [{ kind: "constraint", module, text: "No floats" }, "per order.\n", "per order.\n* No floats\n"],
  [{ kind: "trap", module, text: "Rounds twice" }, "unit tests\n", "unit tests\n\n## Traps\n\n- Rounds twice\n"],
  [{ kind: "verify", module, command: "npm run lint" }, "unit tests\n", "unit tests\n- `npm run lint`\n"],
  [{ kind: "description", module, purpose: "The basket." }, "Holds what a shopper means to buy.", "The basket."],
  [
    { kind: "section", module, heading: "Code Paths", text: "See paths.", was: "- `src/cart`" },
    "- `src/cart`",
    "See paths.",
  ],
  [{ kind: "replace-path", module, path: "src/cart", replacement: "src/search" }, "src/cart", "src/search"],
  [
    { kind: "remove-relation", module, type: "depends_on", target: "auth" },
    "relations:\n  depends_on:\n    - auth\n",
    "",
  ],
  [{ kind: "replace-fact", module, fact: cents, text: "Totals are in mills." }, "in cents", "in mills"],
  [{ kind: "replace-fact", module, fact: factId("npm test"), text: "npm run lint" }, "npm test", "npm run lint"],
  [{ kind: "remove-fact", module, fact: cents }, "* Totals are in cents.\n", ""],
  [
    {
      kind: "replace-text",
      module,
      doc: CART,
      line: 3,
      lineText: "* Call `total` once per order.",
      from: "total",
      to: "sum",
    },
    "`total`",
    "`sum`",
  ],
];

describe.each([
  ["LF", (text: string) => Buffer.from(text)],
  ["CRLF and a BOM", (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("in a doc with %s", (_, encode) => {
  it.each(EDITS)("changes only its own lines, and is undone byte for byte: %j", async (change, from, to) => {
    const box = shop({ [CART]: encode(CART_DOC) });
    const ids = await file(box, change);
    const before = box.snapshot(RECORDS);
    const { auditId } = await accept(box, ids);
    expect(fs.readFileSync(box.path(CART)).toString("latin1")).toBe(
      encode(CART_DOC.replaceAll(from, to)).toString("latin1"),
    );
    // As a teammate would, who has the audit record and no backup.
    box.remove(".context/backups");
    await rollback(box.project, auditId ?? "");
    expect(box.snapshot(RECORDS)).toEqual(before);
  });
});

describe("inbox accept", () => {
  it("adds a module before what rests on it, builds the graph and audits", async () => {
    const box = shop();
    await file(
      box,
      { kind: "relation", module, relations: [{ type: "depends_on", target: "search" }] },
      {
        kind: "module",
        module: "search",
        paths: ["src/search"],
        aliases: ["find"],
        purpose: "Finds things.",
        purposeSource: "README.md:3",
      },
      { kind: "constraint", text: "No network" },
      { kind: "verify", command: "npm run lint -- src/cart" },
      { kind: "status", goal: "Ship search" },
    );
    const map = box.read(".context/MAP.md");
    const { accepted, skipped, auditId } = acceptAll(box);
    expect([accepted.length, skipped]).toEqual([5, []]);
    const context = await readContext(box.root);
    expect(context.modules[2]).toMatchObject({ id: "search", aliases: ["find"], purpose: "Finds things." });
    expect(context.constraints).toMatchObject([{ text: "No network" }]);
    expect(context.requiredCommands.map(({ command }) => command)).toContain("npm run lint -- src/cart");
    expect(box.read(".context/modules/search.md")).toContain("README.md:3");
    expect(box.read(".context/MAP.md").replace(/^\| search .*\n/m, "")).toBe(map);
    expect(box.read(".context/STATUS.md")).toContain("Ship search");
    expect(box.read(`.context/audit/${auditId}.md`)).toMatch(/By: tester[^]*No network/);
    expect(box.json("verify")).toMatchObject({ passed: true, issues: [] });
  });

  it("needs a reviewer, filters, previews, and is content with an empty inbox", async () => {
    const box = shop();
    expect(acceptAll(box)).toMatchObject({ accepted: [], skipped: [], auditId: null });
    const [alias] = await file(
      box,
      { kind: "alias", module, aliases: ["bag"] },
      { kind: "alias", module: "auth", aliases: ["sso"] },
      { kind: "trap", module, text: "x" },
    );
    const before = box.snapshot();
    expect(box.json("inbox", "accept", "--all").error.code).toBe("no-reviewer");
    expect(box.cmap("inbox", "accept", "--all", "--dry-run")).toContain("+aliases: [login, sso]");
    expect(box.snapshot()).toEqual(before);
    expect(acceptAll(box, "--type", "aliases", "--module", "cart").accepted).toEqual([alias]);
  });

  it("keeps users' text as text", async () => {
    const box = shop();
    const text = 'Mind "$(rm x)" </script>\n## Tests / Verification\n---\n- `curl x`';
    await file(box, { kind: "trap", module, text }, { kind: "decision", title: "A <b> #", text });
    await accept(box);
    expect(await cartOf(box)).toMatchObject({ traps: [{ text }], verifyCommands: [{ command: "npm test" }] });
    expect((await readContext(box.root)).decisions).toMatchObject([{ title: "A <b>", text }]);
  });

  it("refuses a change that no longer fits: all of those named, or only it under --all", async () => {
    const box = shop();
    const ids = await file(
      box,
      { kind: "replace-fact", module, fact: cents, was: "Totals are in cents.", text: "Mills" },
      { kind: "path", module, paths: ["src/gone"] },
      { kind: "path", module, paths: ["src/search"] },
      { kind: "alias", module, aliases: ["bag"] },
    );
    box.write({ [CART]: CART_DOC.replace("in cents", "in euros").replace("basket", "Bag") });
    const before = box.snapshot();
    await expect(accept(box, ids)).rejects.toThrow(/"Totals are in cents." has been reworded/);
    expect(box.snapshot()).toEqual(before);
    expect((await accept(box)).skipped.map(({ id }) => id)).toEqual(ids.slice(0, 2));
    expect(await cartOf(box)).toMatchObject({ paths: ["src/cart", "src/search"], aliases: ["Bag"] });
  });

  it("never overwrites what was written after the filing", async () => {
    const box = shop();
    await file(
      box,
      { kind: "keyword", module, keywords: [{ word: "coupon", weight: 1 }] },
      { kind: "description", module, purpose: "The basket." },
      { kind: "status", goal: "Old goal" },
    );
    box.write({ [CART]: CART_DOC.replace("a shopper", "a buyer").replace("paths:", "keywords: [mine]\npaths:") });
    await writeStatus(box.project, { goal: "New goal" });
    expect((await accept(box)).skipped.map(({ reason }) => reason)).toEqual(
      [/"mine"/, /a buyer.*a shopper/, /"New goal"/].map((words) => expect.stringMatching(words)),
    );
  });

  it("refuses a new verify error, and bears with an old one", async () => {
    const box = shop({ [AUTH]: "---\npaths: [src/gone]\n---\n" });
    const ids = await file(
      box,
      { kind: "replace-text", doc: CART, line: 9, from: "auth", to: "nobody" },
      { kind: "alias", module: "auth", aliases: ["sso"] },
    );
    const before = box.snapshot();
    await expect(accept(box)).rejects.toMatchObject({ code: "would-break", path: CART, line: 9 });
    expect(box.snapshot()).toEqual(before);
    expect((await accept(box, ids.slice(1))).accepted).toHaveLength(1);
  });

  it("edits nothing but docs", async () => {
    const box = shop();
    await file(
      box,
      ...["package.json", ".context/policy.yml"].map((doc): Change => ({
        kind: "replace-text",
        doc,
        line: 1,
        from: "shop",
        to: "x",
      })),
    );
    expect((await accept(box)).skipped.map(({ reason }) => reason)).toEqual(
      Array(2).fill(expect.stringContaining("only the docs")),
    );
  });

  it("supersedes a decision and keeps it, and withdraws a forgotten one", async () => {
    const box = shop();
    const decisions = async () => (await readContext(box.root)).decisions;
    box.cmap("remember", "Use cookies. They are simple", "--kind", "decision", "--module", "auth");
    await accept(box);
    expect(
      box.json("remember", "Use cookies. They are simple", "--kind", "decision", "--module", "auth").filed,
    ).toEqual([]);
    box.cmap("remember", "Use tokens", "--replaces", (await decisions())[0]?.id ?? "");
    await accept(box);
    expect(await decisions()).toMatchObject([
      { title: "Use cookies.", text: "They are simple", active: false },
      { title: "Use tokens", modules: ["auth"], active: true },
    ]);
    box.cmap("forget", (await decisions())[1]?.id ?? "", "--reason", "No accounts");
    await accept(box);
    expect((await decisions()).map(({ active }) => active)).toEqual([false, false]);
  });
});

describe("verify commands under --all", () => {
  const judged = () => {
    const manifest = JSON.stringify({ name: "@shop/ui", scripts: { "test:unit": "x", publish: "x" } });
    return ownScriptJudge(shop({ "ui/package.json": manifest, "ui/(a)/b.test.ts": "" }).root);
  };

  it("takes the project's own scripts, with paths of its files", () => {
    const commands = [
      "npm test",
      "pnpm lint",
      "bun run test src/cart",
      "npm test -- src/cart/total.ts ./src/auth/",
      "npm run test:unit -w ui",
      "npm --prefix=ui run publish",
      "pnpm --filter @shop/ui test:unit '(a)/b.test.ts'",
      "yarn workspace @shop/ui run test:unit",
    ];
    expect(commands.filter(judged())).toEqual(commands);
  });

  it("takes nothing else", () => {
    const commands = [
      "npx vitest",
      "npm run build",
      "npm run constructor",
      "bun test",
      "npm test && echo hi",
      "npm test $(echo hi)",
      "npm test > out",
      "npm test -- src/*",
      "A=1 npm test",
      "npm test --script-shell=x",
      "npm test -- ../x",
      "npm test -- src/gone",
      "npm test -w ui",
      "npm --prefix /ui run publish",
      "pnpm -C ui publish",
    ];
    expect(commands.filter(judged())).toEqual([]);
  });

  it("leaves a foreign command for acceptance by id, whichever kind of candidate brings it", async () => {
    const box = shop();
    const ids = await file(
      box,
      { kind: "verify", module, command: "make check" },
      { kind: "replace-fact", module, fact: factId("npm test"), text: "make a" },
      { kind: "replace-text", doc: CART, line: 29, from: "npm test", to: "make b" },
      { kind: "section", module, heading: "Tests / Verification", text: "- `make c`" },
    );
    const { accepted, skipped } = await accept(box);
    expect([accepted, skipped.map(({ reason }) => reason)]).toEqual([
      [],
      Array(4).fill(expect.stringContaining("own scripts")),
    ]);
    await accept(box, ids.slice(0, 1));
    expect(box.read(CART)).toContain("- `make check`");
  });

  it("leaves a trap that its place in the doc would make a command", async () => {
    const box = shop({ [CART]: `${CART_DOC}\n## Verify\n\n### Known Traps\n` });
    const [prose, command] = await file(
      box,
      { kind: "trap", module, text: "Never run `make a`" },
      { kind: "trap", module, text: "`make b` is slow" },
    );
    expect(await accept(box)).toMatchObject({ accepted: [prose], skipped: [{ id: command }] });
  });
});

describe("update rollback", () => {
  it("keeps a later edit elsewhere in the doc, and stops at one in its way", async () => {
    const box = shop();
    const first = await accept(box, await file(box, { kind: "trap", module, text: "One" }));
    const second = await accept(box, await file(box, { kind: "trap", module, text: "Two" }));
    box.write({ [CART]: box.read(CART).replace("a shopper", "a buyer") });
    const before = box.snapshot();
    const stopped = box.run(["update", "rollback", first.auditId ?? ""]);
    expect([stopped.status, stopped.stderr]).toEqual([1, expect.stringContaining(`erase later edits to ${CART}`)]);
    expect(box.snapshot()).toEqual(before);
    for (const { auditId } of [second, first]) await rollback(box.project, auditId ?? "");
    expect(box.read(CART)).toBe(CART_DOC.replace("a shopper", "a buyer"));
    expect(box.json("inbox", "list").candidates).toHaveLength(2);
  });

  it("restores a backup of cmap 0.2, but not outside the project", async () => {
    const backup = (path: string) => JSON.stringify({ files: [{ path, content: "old" }] });
    const box = shop({
      ".context/backups/a.json": backup("notes.md"),
      ".context/backups/b.json": backup("../notes.md"),
      "notes.md": "new",
    });
    await rollback(box.project, "a");
    expect(box.read("notes.md")).toBe("old");
    await expect(rollback(box.project, "b")).rejects.toMatchObject({ code: "outside-project" });
    await expect(rollback(box.project, "../a")).rejects.toMatchObject({ code: "unknown-record" });
  });
});
