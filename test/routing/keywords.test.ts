import { expect, test } from "vitest";
import { draftAliases, draftKeywords } from "../../src/evidence/keywords.js";
import { Sandbox } from "../support/sandbox.js";
import { change, shop, SHOP_CODE } from "./support.js";

const MODULES = [
  { id: "access", paths: ["src/auth"], exclude: [] },
  { id: "billing", paths: ["src/billing"], exclude: [] },
  { id: "mailer", paths: ["mailer"], exclude: [] },
  { id: "planned", paths: ["src/later"], exclude: [] },
];
const wordsOf = (draft?: { keywords: { word: string }[] }) => draft?.keywords.map(({ word }) => word);

test("keywords are readable words from commits, symbols and text, with the commits behind them", () => {
  const box = shop();
  const drafts = draftKeywords(box.project, MODULES);
  const [access, billing, mailer] = drafts;
  expect(drafts.map(({ module }) => module)).toEqual(["access", "billing", "mailer"]);
  expect(wordsOf(billing)).toEqual(expect.arrayContaining(["pennies", "checkout", "tax", "discount"]));
  expect(wordsOf(mailer)).toEqual(expect.arrayContaining(["outbox", "deliver"]));
  for (const word of ["pennies", "the", "fix", "return", "const"]) expect(wordsOf(access)).not.toContain(word);
  expect(billing?.evidence.join("\n")).toContain(box.git("rev-parse", "--short=8", "HEAD"));
  expect(billing?.activity).toBeUndefined();
  expect(box.git("status", "--porcelain")).toBe("");
});

test("activity is the share of commits, once there are enough", () => {
  const box = shop();
  for (let round = 0; round < 18; round++)
    change(box, round % 3 ? "src/billing/tax.ts" : "src/auth/password.ts", `Round ${round}`);
  const [access, billing, mailer] = draftKeywords(box.project, MODULES).map(({ activity }) => activity);
  expect(access).toBeCloseTo(33, -1);
  expect(billing).toBeCloseTo(67, -1);
  expect(mailer).toBeLessThan(5);
});

test("a wordy module stays within 60 keywords and the byte budget, without git", () => {
  const words = (stem: string) => Array.from({ length: 300 }, (_, at) => `${stem}${at}x`).join("\n");
  const box = new Sandbox({ ...SHOP_CODE, "src/auth/a.ts": words("word"), "mailer/a.py": words("длинноеслово") });
  const [access, , mailer] = draftKeywords(box.project, MODULES);
  expect(access?.keywords).toHaveLength(60);
  expect(mailer?.keywords.length).toBeGreaterThan(20);
  expect(
    Buffer.byteLength(`${mailer?.keywords.map(({ word, weight }) => `  - ${word}^${weight}`).join("\n")}`),
  ).toBeLessThan(1300);
});

test("an alias is a scope or a folder's name that has only ever meant its module", () => {
  const box = shop();
  box.write({ "src/billing/cart.ts": "checkout();\ncheckout();\n" }).commit("Add a cart");
  const drafts = draftAliases(box.project, MODULES);
  expect(drafts).toEqual([
    {
      module: "billing",
      alias: "checkout",
      evidence: expect.arrayContaining([expect.stringContaining("3 of 3 commits")]),
    },
  ]);
  expect(
    draftAliases(
      box.project,
      MODULES.map((module) => ({ ...module, aliases: module.id === "mailer" ? ["Checkout"] : [] })),
    ),
  ).toEqual([]);
  change(box, "src/auth/session.ts", "fix: stay signed in at checkout");
  expect(draftAliases(box.project, MODULES)).toEqual([]);
});

test("an everyday word is never drafted as an alias, however well it has held", () => {
  const names = ["run", "issues", "search", "gist"];
  const box = new Sandbox(Object.fromEntries(names.map((name) => [`cmd/${name}/a.go`, `${name} ${name}\n`.repeat(9)])));
  const modules = names.map((name) => ({ id: `cmd-${name}`, paths: [`cmd/${name}`], exclude: [] }));
  expect(draftAliases(box.commit().project, modules).map(({ alias }) => alias)).toEqual(["gist"]);
});
