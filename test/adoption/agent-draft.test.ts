import { expect, it } from "vitest";
import type { Sandbox } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

const POOL = "src/db/pool.ts";
const REASON = "A second pool breaks transactions, because they are tied to a connection.";

function project() {
  const box = shop({ ".gitignore": ".env\n", ".env": "the key is hunter2hunter2\n" }).commit();
  box.write({ [POOL]: "export const pool = 2;\n/**\n * Callers must release what\r\n * they acquire.\n */\n" });
  return box.commit(`fix: share the pool\n\n${REASON}`);
}

function answer(box: Sandbox, ...quotes: ({ source: string; text: string } | undefined)[]) {
  const operations = quotes.map((quote, at) => ({
    op: "trap.add",
    fields: { text: `Rule ${at}`, appliesTo: [POOL], source: "the maintainers" },
    quotes: quote && [quote],
  }));
  const input = JSON.stringify({
    schema: "cmap.map_patch.v1",
    source: "propose --agent",
    summary: "Drafts",
    operations,
  });
  return JSON.parse(box.run(["update", "--agent", "--write-inbox", "--json"], { input }).stdout);
}

it("hands over each module's evidence and what is known, and writes nothing", () => {
  const box = project();
  const { text, modules } = box.json("propose", "--agent");
  expect(modules.toSorted()).toEqual(["auth", "billing", "db"]);
  expect(text).toContain(`"fix: share the pool" "${REASON}"`);
  expect(text).toMatch(
    /## billing .*\nIt has no purpose yet.\nCentral files: `src\/billing\/invoice.ts`\nKnown:\n- Amounts/,
  );
  expect(box.json("propose", "--agent", "--module", "db").text).not.toContain("## billing");
  expect([box.git("status", "--short"), box.run(["propose", "--agent", "--module", "bd"]).status]).toEqual(["", 2]);
});

it("files an answer with its quote and the place where that really stands, for a person to read", () => {
  const box = project();
  const head = box.git("rev-parse", "HEAD");
  const { filed } = answer(
    box,
    { source: `${POOL}:1`, text: "Callers must release what they acquire." },
    { source: head.slice(0, 7), text: REASON },
  );
  expect(filed).toMatchObject([
    { module: "db", quotes: [{ source: `${POOL}:3` }], change: { source: POOL } },
    { change: { source: `commit ${head.slice(0, 10)}` } },
  ]);
  expect(box.cmap("inbox", "show", filed[1].id)).toContain(REASON);
  expect(box.cmap("inbox", "accept", "--all", "--reviewer", "t")).toContain("Left 2 drafted facts for you to read");
  expect(box.json("inbox", "accept", "--all", "--type", "trap", "--reviewer", "t").accepted).toHaveLength(2);
});

it("refuses each answer whose quote is missing, invented, or from a file that git does not share", () => {
  const box = project();
  const { operations, filed } = answer(
    box,
    undefined,
    { source: POOL, text: "Callers must never release" },
    { source: box.git("rev-parse", "HEAD~"), text: REASON },
    { source: ".env", text: "the key is hunter2hunter2" },
    { source: "../outside.txt", text: "anything at all" },
    { source: POOL, text: "pool" },
  );
  expect(filed).toEqual([]);
  expect(operations.map(({ reason }) => reason)).toEqual(
    [/no "quotes"/, /is not in/, /is not in/, /neither a commit/, /neither a commit/, /too short/].map((reason) =>
      expect.stringMatching(reason),
    ),
  );
});

it("leaves out squashed steps and other modules' commits, and tells drafts from facts", () => {
  const box = project();
  box.write({ [POOL]: "export const pool = 3;\n" }).commit("fix: tidy\n\n* use try/catch instead of let blocks");
  box.write({ [POOL]: "export const pool = 4;\n", "src/billing/a.ts": "", "src/billing/b.ts": "" });
  box.commit("fix: rounding\n\nA <total> cannot be rounded twice without losing cents.");
  box.cmap("remember", "Close idle clients", "--kind", "trap", "--file", POOL);
  const { stdout, stderr } = box.run(["propose", "--agent", "--module", "db"]);
  expect(stdout).toContain('Waiting for review (unreviewed):\n- "Close idle clients"');
  expect(stdout + stderr).not.toMatch(/fix: tidy|fix: rounding|Give this to/);
  expect(box.cmap("propose", "--agent", "--module", "billing")).toContain('"A <total> cannot');
});

it("answers with each fact, the totals and the next step", () => {
  const box = project();
  const quotes = [{ source: box.path(POOL), text: "Callers must release" }];
  const trap = (text: string, path: string, cited = quotes) => ({
    op: "trap.add",
    fields: { text, appliesTo: [path] },
    quotes: cited,
  });
  const operations = [
    trap("Release clients", "src/db/*.ts"),
    trap("Slip", "src/db/gone.ts"),
    trap("Circular", POOL, [{ source: "drafts.json", text: "words of my own" }]),
  ];
  const patch = { schema: "cmap.map_patch.v1", source: "propose --agent", summary: "Drafts", operations };
  box.write({ "drafts.json": JSON.stringify(patch) });
  const reply = box.cmap("update", "--agent", "--from", "drafts.json", "--write-inbox");
  expect(reply).toMatch(
    /trap.add: Release clients \[[^]*Slip\n +No file is at[^]*Circular\n +drafts.json is this patch/,
  );
  expect(reply).toMatch(/Filed 1 of 3 operations for review; 2 rejected.[^]*cmap inbox review/);
});

it("takes a quote as it was shown, with its secret masked", () => {
  const box = project()
    .write({ [POOL]: "" })
    .commit("fix: log in\n\nIt fails with password=hunter2 in the URL.");
  const text = "It fails with password=[REDACTED] in the URL.";
  expect(box.cmap("propose", "--agent")).toContain(text);
  expect(answer(box, { source: box.git("rev-parse", "HEAD"), text }).filed).toHaveLength(1);
});
