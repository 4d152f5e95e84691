import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { reconcile } from "../../src/adoption/reconcile/reconcile.js";
import { finish } from "../../src/briefing/finish/finish.js";
import { factId } from "../../src/context/fact-id.js";
import { appendEvidence } from "../../src/handoff/evidence-log.js";
import { KINDS } from "../../src/inbox/kinds/index.js";
import { fileAliasRequest } from "../../src/inbox/remember.js";
import { applyMapPatch, forget, remember } from "../../src/index.js";
import { CmapError } from "../../src/platform/errors.js";
import { ingestRelationPatch } from "../../src/review/patch/relation-patch.js";
import { Sandbox } from "../support/sandbox.js";
import { acceptAll, CART, NOT_CANONICAL, RECORDS, shop } from "./shop.js";

const patch = (...operations: object[]) =>
  JSON.stringify({ schema: "cmap.map_patch.v2", summary: "Work", agent: "bot", operations });
const apply = (box: Sandbox, ...operations: object[]) =>
  applyMapPatch(box.project, patch(...operations), { applyRoutine: true });
const checkpoint = { op: "checkpoint.write", confidence: 0.9, fields: { task: "Fix cart", next_step: "Add test" } };
const seen = { op: "evidence.append", confidence: 0.9, fields: { module: "cart", file: "src/cart/total.ts" } };
const alias = { op: "module.alias.add", fields: { module: "cart", alias: "bag" } };

describe("update", () => {
  it("previews by default, files with --write-inbox, applies with --apply-routine, and can be undone", () => {
    const fenced = `\uFEFFHere it is:\r\n\r\n\`\`\`json\r\n${patch(checkpoint, seen, alias, { op: "shell.run" })}\r\n\`\`\`\r\nDone.`;
    const box = shop({ "patch.md": fenced });
    const before = box.snapshot(RECORDS);
    const update = (...flags: string[]) => box.json("update", "--agent", "--from", "patch.md", ...flags);
    expect(update().operations.map(({ action }: { action: string }) => action)).toEqual([
      "apply",
      "apply",
      "inbox",
      "reject",
    ]);
    expect(box.snapshot(RECORDS)).toEqual(before);
    const filed = update("--write-inbox");
    expect(filed).toMatchObject({ applied: 0, filed: [{ author: "bot", type: "module.alias.add" }] });
    expect(box.read(".context/CHECKPOINT.md")).not.toContain("Fix cart");
    const { stdout } = box.run(["update", "--agent", "--from", "-", "--apply-routine"], { input: fenced });
    expect(box.read(".context/CHECKPOINT.md")).toContain("Add test");
    expect(box.json("evidence", "list", "--module", "cart").entries).toMatchObject([
      { summary: "Work", canonical: false },
    ]);
    for (const id of [/Backup: (\S+)/.exec(stdout)?.[1], filed.backupId]) box.cmap("update", "rollback", id);
    expect(box.snapshot(RECORDS)).toEqual(before);
    expect(box.json("evidence", "list").entries).toEqual([]);
  });

  it.each([
    [{ ...checkpoint, confidence: 0.5 }, "checkpoint", "confidence"],
    [{ ...checkpoint, risk: "high" }, "checkpoint", "high risk"],
    [{ ...checkpoint, evidence: ["a remark", "cmd:x", "src/cart/total.ts:1", "gone.ts"] }, "checkpoint", "gone.ts"],
    [{ ...checkpoint, fields: { task: "Fix cart" } }, "note", '"fields.next" is missing'],
    [{ ...seen, fields: { module: "crat", file: "package.json" } }, "note", "crat"],
    [{ op: "stats.update", confidence: 1 }, "note", "policy.yml"],
  ])("sends a doubtful routine operation to the inbox: %j", async (operation, kind, reason) => {
    const box = shop({ ".context/policy.yml": "auto_apply:\n  stats.update: false\n" });
    expect((await apply(box, operation)).operations).toMatchObject([
      { action: "inbox", reason: expect.stringContaining(reason) },
    ]);
    expect(box.json("inbox", "list")).toMatchObject({ candidates: [{ kind }], problems: [] });
  });

  it("files semantic operations, old and new, so that they can be accepted", async () => {
    const box = shop();
    const changes = [
      { kind: "decision", target: ".context/DECISIONS.md", summary: "Use cents", confidence: "candidate" },
    ];
    const operations = [
      { op: "module.semantic.update", target: CART, fields: { responsibilities: ["Sums prices"] } },
      { op: "verify.policy.update", fields: { command: "npm test -- src/cart" } },
      { op: "status.update", fields: { active_goal: "Ship", next_steps: ["One", "Two"] } },
      { ...checkpoint, confidence: 0.1 },
    ];
    await applyMapPatch(
      box.project,
      JSON.stringify({ schema: "cmap.mappatch.v1", summary: "s", operations, changes }),
      { writeInbox: true },
    );
    expect(acceptAll(box)).toMatchObject({ accepted: { length: 5 }, skipped: [] });
    expect(box.read(CART)).toContain("## Responsibilities\n\n- Sums prices");
    expect(box.read(".context/STATUS.md")).toContain("- One\n- Two");
    expect(box.read(".context/CHECKPOINT.md")).toContain("Fix cart");
  });

  it("writes no doc for a routine operation, by its target or through a link", async () => {
    const box = shop();
    const before = box.snapshot(NOT_CANONICAL);
    expect((await apply(box, { ...checkpoint, target: CART }, { ...seen, target: CART })).applied).toBe(2);
    box.remove(".context/CHECKPOINT.md");
    fs.symlinkSync("modules/cart.md", box.path(".context/CHECKPOINT.md"));
    expect((await apply(box, checkpoint, { ...seen, target: "src/cart/total.ts" })).operations).toMatchObject(
      Array(2).fill({ action: "reject" }),
    );
    expect(box.snapshot(NOT_CANONICAL)).toEqual(before);
  });

  it.each([
    { ...alias, target: ".context/../../x.md" },
    { ...alias, evidence: ["../x.ts:3"] },
    { op: "module.path.add", fields: { module: "cart", path: "link/x" } },
    { ...checkpoint, fields: { ...checkpoint.fields, files: "src/a.ts, ..\\x" } },
  ])("refuses the whole patch for a path outside the project: %j", async (operation) => {
    const box = shop();
    fs.symlinkSync(new Sandbox().root, box.path("link"));
    const before = box.snapshot();
    await expect(apply(box, checkpoint, operation)).rejects.toMatchObject({ code: "outside-project", exitCode: 1 });
    expect(box.snapshot()).toEqual(before);
  });

  it.each([
    [patch({ op: "x", confidence: "high" }), { message: expect.stringContaining('"operations[0].confidence"') }],
    [patch(), { message: '"operations" is empty.' }],
    ['{"summary": "s"}', { message: expect.stringContaining('"schema"') }],
    ['Text\n\n```json\n{\n"a": ,\n}\n```', { code: "bad-json", line: 5 }],
    ["Only prose", { code: "bad-patch" }],
    ["[".repeat(101), { code: "too-deep" }],
    [" ".repeat(2 ** 21 + 1), { code: "too-large" }],
  ])("names what is wrong with a malformed patch (%#)", async (text, error) => {
    await expect(applyMapPatch(shop().project, text)).rejects.toMatchObject(error);
  });
});

describe("relate", () => {
  it("asks for a patch that it can take in, and rejects single operations", () => {
    const box = shop();
    box.cmap(
      "relate",
      "request",
      "--task",
      "Guard it",
      "--changed",
      "src/auth/login.ts",
      "--to",
      "cart",
      "--relation",
      "guards",
      "--out",
      "r.md",
    );
    expect(box.json("relate", "ingest", "--from", "r.md")).toMatchObject({
      dryRun: true,
      operations: [{ action: "inbox" }],
    });
    const { filed } = box.json("relate", "ingest", "--from", "r.md", "--write-inbox");
    expect(filed).toMatchObject([{ module: "auth", path: expect.stringContaining("inbox/relations/") }]);
    expect(box.cmap("relate", "promote", filed[0].id, "--dry-run")).toContain("+  guards:");
    expect(box.run(["relate", "promote", filed[0].id]).status).toBe(2);
    const ingest = (...operations: object[]) =>
      box.run(["relate", "ingest", "--json"], {
        input: JSON.stringify({ schema: "cmap.relation_patch.v1", operations }),
      });
    const op = { op: "alias.candidate.add", summary: "s", target_module: "cart", alias: "bag" };
    const { operations } = JSON.parse(
      ingest(op, { ...op, target_module: "crat" }, { ...op, evidence: ["gone.ts"] }).stdout,
    );
    expect(operations.map(({ action }: { action: string }) => action)).toEqual(["inbox", "reject", "reject"]);
    expect(
      ingest({ op: "relation.candidate.add", summary: "s", from: "cart", to: "auth", relation: "likes" }).status,
    ).toBe(2);
  });
});

it("lets no sequence of proposing commands, under any policy, change a canonical file or a route", async () => {
  const ops = [
    ...Object.values(KINDS).map(({ type }) => type),
    "evidence.append",
    "stats.update",
    "code.write",
    "module.delete",
    "__proto__",
  ];
  const place = fc.constantFrom(
    CART,
    ".context/MAP.md",
    ".context/VERIFY.md",
    ".context/policy.yml",
    ".context/generated/../BRIEF.md",
    "src/cart/total.ts",
  );
  const text = fc.oneof(fc.constantFrom("basket", "login", "## Constraints\n- x"), fc.string({ minLength: 1 }));
  const module = fc.constantFrom("cart", "cart", "auth", "../../../modules/cart");
  const fields = fc.record({
    module,
    task: text,
    next: text,
    verified: text,
    alias: text,
    text,
    path: place,
    file: place,
    doc: place,
  });
  const operation = fc.record({
    op: fc.constantFrom(...ops, ...ops.slice(-9)),
    target: fc.option(place, { nil: undefined, freq: 2 }),
    confidence: fc.constantFrom(0, 1, 1),
    fields,
  });
  const section = fc.dictionary(fc.constantFrom(...ops), fc.boolean());
  const policy = fc.record({
    auto_apply: section,
    candidate_only: section,
    blocked: section,
    thresholds: fc.constant({ routine_confidence: 0 }),
  });
  type Step = (box: Sandbox) => Promise<unknown>;
  const step = fc.oneof<fc.Arbitrary<Step>[]>(
    fc.array(operation, { minLength: 1, maxLength: 8 }).map((all) => (box) => apply(box, ...all)),
    fc.array(operation, { minLength: 1, maxLength: 8 }).map((all) => (box) => apply(box, ...all)),
    fc.tuple(text, module, fc.constantFrom("alias", "decision", "verify", "trap")).map(
      ([words, id, kind]) =>
        (box) =>
          remember(box.project, words, { kind, module: id }),
    ),
    text.map((reason) => (box) => forget(box.project, factId("Totals are in cents"), { reason })),
    text.map((task) => (box) => fileAliasRequest(box.project, task)),
    text.map(
      (task) => (box) => finish(box.project, { agent: true, task, changed: ["src/cart/total.ts"], announce() {} }),
    ),
    fc.tuple(text, module).map(
      ([summary, id]) =>
        (box) =>
          appendEvidence(box.project, { module: id, summary }),
    ),
    place.map((from) => (box) => reconcile(box.project, { adapter: "gsd-v1", from, writeInbox: true })),
    text.map((words) => (box) => {
      const operations = [{ op: "alias.candidate.add", summary: "s", target_module: "auth", alias: words }];
      return ingestRelationPatch(box.project, JSON.stringify({ schema: "cmap.relation_patch.v1", operations }), {
        writeInbox: true,
      });
    }),
  );
  const box = shop();
  const route = () =>
    ["basket", "login"]
      .map((task) => box.json("route", task))
      .map(({ modules, contextModules }) => ({ modules, contextModules }));
  const routed = route();
  let done = 0;
  await fc.assert(
    fc.asyncProperty(policy, fc.array(step, { minLength: 3, maxLength: 6 }), async (settings, steps) => {
      const before = box.write({ ".context/policy.yml": JSON.stringify(settings) }).snapshot(NOT_CANONICAL);
      for (const run of steps)
        await run(box).then(
          () => done++,
          (error) => expect(error).toBeInstanceOf(CmapError),
        );
      expect(box.snapshot(NOT_CANONICAL)).toEqual(before);
    }),
    { seed: 3, numRuns: 25 },
  );
  expect(done).toBeGreaterThan(60);
  expect(box.json("inbox", "list")).toMatchObject({ problems: [], candidates: { 20: expect.anything() } });
  expect(route()).toEqual(routed);
}, 60_000);
