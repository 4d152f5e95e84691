import { expect, it } from "vitest";
import { acceptCandidates, listCandidates } from "../../src/index.js";
import { readContext } from "../../src/context/read.js";
import { Sandbox } from "../support/sandbox.js";
import { file, RECORDS, shop } from "./shop.js";

it("merges two branches that each accept, decide and log", async () => {
  const box = shop().commit();
  for (const [module, target] of [
    ["cart", "auth"],
    ["auth", "cart"],
  ] as const) {
    box.git("checkout", "-q", "-b", module, "main");
    await file(
      box,
      { kind: "alias", module, aliases: [`my ${module}`] },
      { kind: "relation", module, relations: [{ type: "related_to", target }] },
      { kind: "trap", module, text: "Slow on Mondays" },
      { kind: "decision", modules: [module], text: "Keep it small" },
    );
    await acceptCandidates(box.project, { all: true, reviewer: module });
    await file(box, { kind: "constraint", module, text: "Still waiting" });
    box.cmap("log", "add", `Worked on ${module}`);
    box.commit();
  }
  try {
    box.git("merge", "--no-commit", "cart");
  } catch {
    // Conflicts are looked at below.
  }
  const conflicts = box.git("diff", "--name-only", "--diff-filter=U").split("\n");
  expect(conflicts.filter((name) => name && !name.startsWith(".context/graph/"))).toEqual([]);
  box.cmap("graph", "build");
  expect(box.json("verify")).toMatchObject({ passed: true, issues: [] });
  expect((await readContext(box.root)).decisions).toHaveLength(2);
  expect(listCandidates(box.project).candidates).toHaveLength(2);
  expect(box.read(".context/logs/current.md")).toMatch(/on auth[^]*on cart/);
});

/** Makes the process kill itself just before its Nth rename or unlink, which are the steps that land a change. */
const KILLER = `
const fs = require("node:fs");
let left = Number(process.env.KILL_AT);
for (const name of ["renameSync", "unlinkSync"]) {
  const real = fs[name];
  fs[name] = (...args) => (/cache/.test(args[0]) || left-- > 0 ? real(...args) : process.kill(process.pid, "SIGKILL"));
}`;

it("leaves an accept whole or absent, wherever it is killed", async () => {
  const start = shop({ "killer.cjs": KILLER });
  await file(
    start,
    { kind: "alias", module: "cart", aliases: ["bag"] },
    { kind: "trap", module: "auth", text: "Slow" },
  );
  const absent = start.snapshot(RECORDS);
  const outcomes = [];
  for (let status: number | null = null, at = 0; status !== 0; at++) {
    const box = new Sandbox(absent);
    const options = { nodeArgs: ["-r", box.path("killer.cjs")], env: { KILL_AT: String(at) } };
    status = box.run(["inbox", "accept", "--all", "--reviewer", "tester"], options).status;
    expect([null, 0]).toContain(status);
    box.cmap("version");
    outcomes.push({
      files: box.snapshot(RECORDS),
      audited:
        box.exists(".context/audit") && Object.keys(box.snapshot()).some((name) => name.includes("audit/accept")),
    });
  }
  const kinds = outcomes.map((outcome) => JSON.stringify(outcome));
  expect(new Set(kinds)).toEqual(new Set([JSON.stringify({ files: absent, audited: false }), kinds.at(-1)]));
  expect(outcomes.at(-1)?.audited).toBe(true);
  expect(outcomes.length).toBeGreaterThan(8);
}, 60_000);
