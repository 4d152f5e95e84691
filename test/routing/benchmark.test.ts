import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { benchmarkRoute } from "../../src/benchmark/route.js";
import { Sandbox } from "../support/sandbox.js";
import { change, moduleDoc, shop, SHOP_DOCS } from "./support.js";

const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const ROWS = [
  { task: "cannot sign in", expected_modules: ["access"], expected_context_modules: ["mailer"] },
  { task: "resend the invoice", expected_files: ["./src/billing/total.ts"] },
  { task: "fix the gift vouchers", expected_modules: ["billing"] },
];
const project = (rows: object[] = ROWS) => new Sandbox({ ...SHOP_DOCS, "bench/tasks.jsonl": jsonl(rows) });
const status = (box: Sandbox, ...flags: string[]) => box.run(["benchmark", "route", ...flags]).status;
const score = (text: string | Buffer) => benchmarkRoute(new Sandbox({ ...SHOP_DOCS, t: text }).project, { file: "t" });

describe("benchmark route", () => {
  test("it gives the rates, and for a miss an alias that does mend it", () => {
    const box = project();
    const result = box.json("benchmark", "route");
    expect(result).toMatchObject({
      tasks: 3,
      top1: 67,
      top3: 67,
      context: 100,
      bad: 0,
      confident: { tasks: 2, top1: 100 },
      lowConfidence: { tasks: 1, top1: 0 },
    });
    expect(result.misses).toMatchObject([
      { line: 3, expected: ["billing"], got: [], suggestion: { module: "billing", alias: "gift vouchers" } },
    ]);
    expect(box.cmap("benchmark", "route")).toContain("expected billing, got nothing");
    box.write(moduleDoc("billing", "paths: [src/billing]\naliases: [invoice, gift vouchers]"));
    expect(box.json("benchmark", "route")).toMatchObject({ top1: 100, misses: [] });
  });

  test("it suggests no alias that would cost another row its hit", async () => {
    const rows = [
      { task: "vouchers", expected_modules: ["billing"] },
      { task: "mailer vouchers", expected_modules: ["mailer"] },
    ];
    expect((await score(jsonl(rows))).misses).toMatchObject([{ line: 1, suggestion: undefined }]);
  });

  test("each gate fails on its own", () => {
    const box = project();
    expect(status(box, "--min-top1", "67", "--min-top3", "67", "--min-context", "100", "--max-bad", "0")).toBe(0);
    expect([
      status(box, "--min-top1", "68"),
      status(box, "--min-top3", "68"),
      status(box, "--min-top1", "101"),
    ]).toEqual([1, 1, 2]);
    expect(status(project(ROWS.slice(1)), "--min-context", "0")).toBe(1);
    expect(status(project([{ ...ROWS[1], expected_context_modules: ["mailer"] }]), "--min-context", "1")).toBe(1);
    const bad = project([...ROWS, { task: "mailer invoice", expected_modules: ["billing"], bad_modules: ["mailer"] }]);
    expect([status(bad), status(bad, "--max-bad", "24"), status(bad, "--max-bad", "25")]).toEqual([1, 1, 0]);
  });

  test("one bad hit fails --max-bad 0, though it rounds to 0%", async () => {
    const result = await score(jsonl([...Array(300).fill(ROWS[0]), { ...ROWS[0], bad_modules: ["access"] }]));
    expect(result).toMatchObject({ bad: 0, passed: false });
  });

  test("a baseline fails on a drop and marks the new miss", () => {
    const box = project();
    box.write({ "base.json": box.cmap("benchmark", "route", "--json"), "junk.json": "{}" });
    expect([status(box, "--baseline", "base.json"), status(box, "--baseline", "junk.json")]).toEqual([0, 2]);
    box.write(moduleDoc("billing", "paths: [src/billing]"));
    const result = box.json("benchmark", "route", "--baseline", "base.json");
    expect(result.failures).toContain("top-1 dropped from 67% to 33%.");
    expect(result.misses).toMatchObject([{ isNew: true }, { isNew: false }]);
  });

  test.each([
    ["a BOM and CRLF", `\uFEFF# note\n\n${jsonl(ROWS)}`.replaceAll("\n", "\r\n")],
    ["UTF-16", Buffer.from(`\uFEFF${jsonl(ROWS)}`, "utf16le")],
    ["a fence amid prose", `Here they are:\n\n\`\`\`jsonl\n${jsonl(ROWS)}\`\`\`\nEnjoy.`],
    ["one array", JSON.stringify(ROWS, null, 2)],
    [
      "loose keys and single values",
      jsonl(ROWS).replaceAll("expected_modules", "expectedModules").replace('["access"]', '"Access"'),
    ],
  ])("fixtures with %s read as the clean file", async (_, text) => {
    expect(await score(text)).toMatchObject({ tasks: 3, top1: 67, context: 100 });
  });

  test.each([
    ["# nothing\n", "no-fixtures", 1],
    [`${jsonl(ROWS)}\n{"task": `, "bad-json", 5],
    ['\n{"task": "x", "expected_modules": ["biling"]}', "unknown-module", 2],
    ['{"task": "x", "expected_modules": ["access"], "bad_modules": ["gone"]}', "unknown-module", 1],
    ['{"task": "x", "expected_modules": []}', "bad-fixture", 1],
    ['{"task": " ", "expected_modules": ["access"]}', "empty-task", 1],
  ])("%j is refused as %s", async (text, code, line) => {
    await expect(score(text)).rejects.toMatchObject({ code, line, path: "t", exitCode: 2 });
  });

  test("an unowned file is a miss, and a mistyped key a warning", async () => {
    const result = await score(jsonl([{ task: "invoice", expected_files: ["else.ts"], bad_module: "x" }]));
    expect(result).toMatchObject({
      top3: 0,
      warnings: [expect.stringContaining('"bad_modules"'), expect.stringContaining("else.ts")],
    });
  });

  test("any task reads back as typed", async () => {
    const box = project();
    const task = fc
      .string({ unit: fc.constantFrom("`", "~~~", "#", "\n", '"', "z", "\\", "\u2028") })
      .map((text) => `q ${text}`);
    await fc.assert(
      fc.asyncProperty(fc.array(task, { minLength: 1, maxLength: 4 }), async (tasks) => {
        box.write({ t: jsonl(tasks.map((each) => ({ task: each, expected_modules: ["access"] }))) });
        expect((await benchmarkRoute(box.project, { file: "t" })).misses.map((miss) => miss.task)).toEqual(tasks);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("benchmark mine", () => {
  test("small commits become fixtures that benchmark route reads, and are added once", () => {
    const box = shop(SHOP_DOCS).write({ "bench/tasks.jsonl": jsonl(ROWS).trim() });
    const { fixtures, warnings } = box.json("benchmark", "mine");
    expect(fixtures.map(({ task }: { task: string }) => task)).toEqual([
      "charge no tax on books",
      "show pennies on the receipt",
      "stop logging people out at midnight",
      "round pennies half to even",
    ]);
    expect(fixtures[0]).toMatchObject({ expected_modules: ["billing"], expected_files: ["src/billing/tax.ts"] });
    expect(warnings).toEqual([]);
    expect([1, 2].map(() => box.json("benchmark", "mine", "--out", "bench/tasks.jsonl").added)).toEqual([4, 0]);
    expect(box.json("benchmark", "route").tasks).toBe(7);
  });

  test("it warns of commits that the keywords have seen, and of no later one", () => {
    const box = shop(SHOP_DOCS).write(moduleDoc("billing", "paths: [src/billing]\nkeywords: [pennies^3]"));
    expect(box.run(["benchmark", "mine"]).stderr).toContain("4 of these 4 commits came before the keywords");
    const accepted = box.commit("Accept keywords").git("rev-parse", "HEAD");
    change(box, "src/billing/tax.ts", "Charge tax on luxury hats");
    expect(box.json("benchmark", "mine")).toMatchObject({
      seenByKeywords: 4,
      warnings: [expect.stringContaining(accepted.slice(0, 10))],
    });
    expect(box.json("benchmark", "mine", "--since", accepted)).toMatchObject({ fixtures: { length: 1 }, warnings: [] });
  });

  test("without history it fails and says what is missing", () => {
    expect(project().json("benchmark", "mine").error).toMatchObject({
      code: "nothing-to-mine",
      fix: expect.stringContaining("no git history"),
    });
  });
});
