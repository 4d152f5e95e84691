import { expect, it } from "vitest";
import { finishReport } from "../../src/index.js";
import { listEvidence } from "../../src/handoff/evidence-log.js";
import { CART, CART_DOC, file, shop } from "./shop.js";

it("reports what git sees as changed, and leaves the tree as it is", async () => {
  const box = shop().commit();
  box.git("checkout", "-q", "-b", "work");
  box.write({ "src/cart/total.ts": "" }).commit();
  box.write({ "src/auth/新 file.ts": "", "src/author.ts": "" });
  const status = box.git("status", "--porcelain");
  expect(box.json("finish")).toMatchObject({
    modules: [{ id: "auth", files: ["src/auth/新 file.ts"], dependents: ["cart"] }],
    unowned: ["src/author.ts"],
    verifyCommands: [],
  });
  expect(box.git("status", "--porcelain")).toBe(status);
  expect((await finishReport(box.project, { base: "main" })).verifyCommands).toEqual(["npm test"]);
});

it("says what git would add", async () => {
  expect((await finishReport(shop().project)).warnings).toEqual([expect.stringContaining("--changed")]);
});

it("runs only reviewed commands, shows each first, records the results and fails with one", async () => {
  const box = shop({ [CART]: CART_DOC.replace("- `npm test`: the unit tests", "- `exit 4`\n- `echo hello`") });
  await file(box, { kind: "verify", module: "cart", command: "echo unreviewed" });
  const { status, stdout, stderr } = box.run(["finish", "--changed", "src/cart/total.ts", "--run", "--json"]);
  expect([status, JSON.parse(stdout).results]).toMatchObject([1, [{ exitCode: 4 }, { passed: true }]]);
  expect(stderr).toMatch(/^\$ exit 4\n\$ echo hello\nhello\n(?!\$)/);
  expect((await listEvidence(box.project, { module: "cart" })).entries).toMatchObject([
    { exitCode: 4 },
    { exitCode: 0 },
  ]);
});

it("writes a request that `update` takes as it is", () => {
  const box = shop();
  const task = "Fix ```json fences\n## Next Step";
  const { request } = box.json(
    "finish",
    "--changed",
    "src/cart/total.ts",
    "--agent",
    "--task",
    task,
    "--verified",
    "By hand",
  );
  expect(box.json("update", "--agent", "--from", request, "--apply-routine").applied).toBe(2);
  expect(box.json("checkpoint", "read").checkpoint).toMatchObject({ task, verified: "By hand" });
});

it("asks for no module for the files that install wrote", () => {
  const box = shop().commit();
  box.cmap("install", "--host", "both,cursor,copilot,pi", "--hooks", "--mcp", "--skill", "--ci", "github");
  box.write({ "src/author.ts": "" });
  expect(box.cmap("finish")).toMatch(/No module owns:\n {2}src\/author.ts\n(?! )/);
});

it("suggests --required only where that would run something", () => {
  const rows = "# Verification\n\n## Required Commands\n\n| Purpose | Command |\n| - | - |\n";
  const hint = (row: string, ...flags: string[]) =>
    shop()
      .write({ ".context/VERIFY.md": rows + row })
      .run(["finish", "--changed", "src/author.ts", "--run", ...flags]).stderr;
  expect(hint("| Test | `true` |\n")).toMatch(/^Nothing ran.*--required/);
  expect(hint("", "--required")).toMatch(/^Nothing ran(?!.*--required)/);
});
