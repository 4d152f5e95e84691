// test/fixtures/reviews-0.3* are reviews by cmap 0.3, whose fingerprints have one tag for every language. They are never edited.
import { expect, it } from "vitest";
import { driftReport, markReviewed } from "../../src/index.js";
import { edit, findings } from "../drift/project.js";
import { fixture } from "../support/fixture.js";

const RECORD = ".context/reviews/shop.json";

it("is current, though two of its files now have another role", async () => {
  const box = edit(fixture("reviews-0.3"), ".context/modules/shop.md", "only logs", "only logs, for `watch`");
  const { modules, findings } = await driftReport(box.project);
  expect(findings).toEqual([]);
  expect(modules).toMatchObject([{ grade: "current", watched: "all", touched: [], unrecorded: [] }]);
});

it("does not take for new what a file exports and imports, if the review took that file for a test", async () => {
  const box = fixture("reviews-0.3").write({
    ".context/modules/db.md": "---\npaths: [db]\n---\n# Module: db\n",
    "db/pool.ts": "export const pool = 1;\n",
  });
  edit(box, "src/commands/specs/pay.ts", /^/, 'import "../../../db/pool.js";\n');
  expect(await findings(box)).toEqual([]);
  box.write({ "src/till.ts": 'import "../db/pool.js";\n' });
  expect(await findings(box)).toMatchObject([{ code: "relation-missing", source: { path: "src/till.ts" } }]);
});

it("notices a change to each watched symbol, and to no other", async () => {
  const box = fixture("reviews-0.3");
  const changes = [
    ["cart.ts", "1 + tax", "total"],
    ["cart.ts", "true", "Till.open"],
    ["Card.vue", "return 1", "greetBuyer"],
    ["Stock.java", "shelf + 1", "countItems"],
    ["Stock.java", "log(2)", "onRestock"],
    ["outbox.py", "= 3", "MAX_TRIES"],
    ["outbox.py", "return 4", "Outbox.deliver_pending"],
    ["server.go", "return 5", "ServeCart"],
  ];
  const reasons = [];
  for (const [file, code, word] of changes) {
    edit(box, `src/${file}`, code, `${code} * 2`);
    reasons.push(`\`${word}\` has changed since review`);
    expect((await findings(box)).map(({ reason }) => reason)).toEqual(reasons);
  }
});

it("follows a rename, and an export that moves to a new file", async () => {
  const box = fixture("reviews-0.3");
  edit(box, "src/outbox.py", "deliver_pending", "send_pending");
  const [till] = /export class Till[^]*?\n}\n/.exec(box.read("src/cart.ts"));
  edit(box, "src/cart.ts", till, "").write({ "src/till.ts": till });
  expect(await findings(box)).toMatchObject([{ code: "symbol-gone", repair: { to: "Outbox.send_pending" } }]);
});

it("gives way to a tag for each language at the next review, which sees more declarations", async () => {
  const box = edit(fixture("reviews-0.3"), "src/Stock.java", "return 0", "return 9");
  expect(await findings(box)).toEqual([]);
  await markReviewed(box.project, { all: true, reviewer: "Test" });
  expect(new Set(box.read(RECORD).match(/[\w.]*v\d:/g))).toEqual(new Set(["ts.v1:", "go.v1:", "java.v1:", "py.v1:"]));
  edit(box, "src/Stock.java", "return 9", "return 0");
  expect(await findings(box)).toMatchObject([{ reason: "`countItems` has changed since review" }]);
});

it("takes no import or export for new because 0.3 could not see it", async () => {
  const box = fixture("reviews-0.3-scripts");
  const { modules } = await driftReport(box.project);
  expect(modules).toMatchObject([{ grade: "current" }, { grade: "current", touched: [] }]);
  edit(box, "site/Tag.svelte", "<b>", '<b class="tag">');
  expect(await findings(box)).toEqual([]);
  edit(box, "site/Tag.svelte", "n + pool", "n - pool");
  edit(box, "site/plain.ts", /^/, 'import "../db/pool.js";\n');
  expect(await findings(box)).toMatchObject([
    { code: "relation-missing", source: { path: "site/plain.ts" } },
    { reason: "`labelFor` has changed since review" },
  ]);
});
