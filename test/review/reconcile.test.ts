import fs from "node:fs";
import { expect, it } from "vitest";
import { readContext } from "../../src/context/read.js";
import { acceptCandidates } from "../../src/review/accept.js";
import { reconcile, type ReconcileOptions } from "../../src/adoption/reconcile/reconcile.js";
import type { Files } from "../support/sandbox.js";
import { shop } from "./shop.js";

async function found(adapter: ReconcileOptions["adapter"], files: Files) {
  const box = shop(files);
  const { filed } = await reconcile(box.project, { adapter, writeInbox: true });
  expect((await reconcile(box.project, { adapter, writeInbox: true })).changed).toEqual([]);
  return filed.map(({ change, evidence }) => ({ ...change, at: evidence[0] }));
}

it("reads the decision records in force, in Nygard's form and MADR's", async () => {
  const nygard = (status: string) =>
    `# 1. Store cents\r\n\r\nDate: 2020-02-03\r\n\r\n## Status\r\n\r\n${status}\r\n\r\n## Decision\r\n\r\nUse integers in \`src/cart/total.ts\`.\r\n\r\n## Consequences\r\n\r\nNone.\r\n`;
  const decisions = await found("adr", {
    "docs/adr/0001-cents.md": nygard("Accepted"),
    "docs/adr/0002-old.md": nygard("Superseded by 1").replace("integers", "floats"),
    "docs/adr/0003-logs.md":
      "---\nstatus: accepted\n---\n# Log as JSON\n\n## Decision Outcome\n\nChosen: JSON.\n\n### Good\n\nx\n",
    "docs/adr/README.md": "# Index\n\nText\n",
  });
  expect(decisions).toMatchObject([
    {
      title: "Store cents",
      text: "Store cents\nUse integers in `src/cart/total.ts`.",
      date: "2020-02-03",
      modules: ["cart"],
    },
    { title: "Log as JSON", text: "Log as JSON\nChosen: JSON.", modules: [] },
  ]);
});

it("leaves out a record that is not in force, however it says so", async () => {
  const statuses = [
    "## Status\n\nSuperceded by [2](0002.md)",
    "## Status\n\nAccepted\n\nSuperseded by 2",
    "## Status\n\nSuperseded by 2\n\nAmended by 3",
    "Status: ~~Accepted~~ Deprecated",
    "| Field | Value |\n| - | - |\n| **Status** | Rejected |",
    "* Status: on hold",
    "## Status\n\nProposed\n\nAccepted\n\nSupersedes 1",
  ];
  const files = statuses.map((status, at) => [
    `adr/${at}.md`,
    `# Rule ${at}\n\n${status}\n\n## Decision\n\nDo ${at}.\n`,
  ]);
  expect(await found("adr", Object.fromEntries(files))).toMatchObject([{ title: "Rule 6" }]);
});

it("keeps two records that give the same answer, and files neither again once accepted", async () => {
  const record = (title: string) => `# ${title}\n\n## Decision\n\nUse front matter.\n`;
  const box = shop({ "adr/1.md": record("Add a status"), "adr/2.md": record("Store `meta` data") });
  await reconcile(box.project, { adapter: "adr", writeInbox: true });
  await acceptCandidates(box.project, { all: true, reviewer: "tester" });
  const { decisions } = await readContext(box.root);
  expect(decisions.map(({ text }) => text)).toEqual(["Use front matter.", "Use front matter."]);
  expect((await reconcile(box.project, { adapter: "adr" })).filed).toEqual([]);
});

it("reads rules, traps and checks from agents' files, and skips cmap's own block", async () => {
  const rules = await found("rules", {
    "AGENTS.md":
      "# Shop\n\nIt sells things.\n\n- Never log tokens\n\n## Gotchas\n\n- `src/cart/total.ts` rounds twice\n\n```sh\nmake test # all\nnpm run dev\n```\n\n<!-- cmap:start -->\n\n- Always run cmap\n\n<!-- cmap:end -->\n",
    ".cursor/rules/auth.mdc": "---\nglobs: src/auth/**/*.ts\ndescription: *\n---\n- Use constant-time comparison\n",
  });
  expect(rules).toMatchObject([
    { kind: "constraint", module: "auth", at: ".cursor/rules/auth.mdc:5" },
    { kind: "constraint", text: "Never log tokens", at: "AGENTS.md:5" },
    { kind: "trap", module: "cart" },
    { kind: "verify", command: "make test" },
  ]);
});

it("follows a linked AGENTS.md, and runs a folder's own commands in that folder", async () => {
  const box = shop({ "rules.md": "- Never log tokens\n", "src/cart/CLAUDE.md": "Run `npm test` or `make lint`.\n" });
  fs.symlinkSync("rules.md", box.path("AGENTS.md"));
  const { filed } = await reconcile(box.project, { adapter: "rules" });
  expect(filed.map(({ summary }) => summary)).toEqual([
    "npm --prefix src/cart test",
    "cd src/cart && make lint",
    "Never log tokens",
  ]);
});

it("reads GSD's plans, in English and Chinese", async () => {
  const plan =
    "- Decision: keep carts in Redis\n- 决定：使用整数\n- The cart module owns coupons\n- Phase 2 is next\n- Lunch\n";
  expect(await found("gsd-v2", { ".gsd/a/PLAN.md": plan })).toMatchObject([
    { kind: "decision", text: "keep carts in Redis" },
    { kind: "decision", text: "使用整数" },
    { kind: "description", module: "cart" },
    { kind: "note", text: "phase_note: Phase 2 is next" },
  ]);
});

it("previews by default, and is content with no source", () => {
  const box = shop({ "CLAUDE.md": "- Never log tokens\n" });
  const before = box.snapshot();
  expect(box.cmap("reconcile", "--adapter", "rules")).toContain("Would file 1 candidate");
  expect(box.cmap("reconcile", "--adapter", "gsd-v1", "--from", ".planning")).toContain("Found no file");
  expect(box.snapshot()).toEqual(before);
});
