import fs from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

const declared = (box: Sandbox, name: string) => box.json("code", "find", name).matches.map(({ path }) => path);

it("a linked worktree has its own memory and history, and is not indexed by the tree around it", () => {
  const box = shop().commit("Pool the connections");
  const linked = new Sandbox();
  box.git("worktree", "add", "-q", "-b", "side", linked.root);
  box.git("worktree", "add", "-q", "-b", "inner", "trees/inner");
  linked.write({ "src/db/pool.ts": "export const pool = 2;\n" });
  linked.cmap("checkpoint", "write", "--task", "Grow the pool", "--next", "Measure");
  expect(linked.read(".context/CHECKPOINT.md")).toContain("side");
  expect(linked.json("finish").modules.map(({ id }) => id)).toEqual(["db"]);
  expect(linked.json("code", "locate", "pool the connections").files[0].path).toBe("src/db/pool.ts");
  expect(box.read(".context/CHECKPOINT.md")).not.toContain("Grow the pool");
  expect(declared(box, "invoice")).toEqual(["src/billing/invoice.ts"]);
});

it("a submodule is not indexed", () => {
  const library = new Sandbox({ "invoice.ts": "export function invoice() {}\n" }).commit();
  const box = shop().commit();
  box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "vendor/library");
  expect(declared(box.commit(), "invoice")).toEqual(["src/billing/invoice.ts"]);
});

it("a repository with no commits is adopted, and says what history would add", () => {
  const box = new Sandbox({ "src/cart/total.ts": "export const total = 1;\n" });
  box.git("init", "-q");
  const { status, stdout, stderr } = box.run(["adopt"]);
  expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(/history|commits/i)]);
  box.cmap("inbox", "accept", "--all", "--reviewer", "test");
  expect(box.json("finish").modules).toHaveLength(1);
  expect(box.cmap("brief", "cart total")).toContain("src/cart/total.ts");
});

it("a benchmark file is read from a fence amid prose, and refused past the nesting limit", () => {
  const row = '{"task": "login", "expected_modules": ["auth"]}';
  const box = shop({ "rows.md": `\uFEFFTry these:\r\n\r\n\`\`\`jsonl\r\n${row}\r\n\r\n${row}\r\n\`\`\`\r\nDone.` });
  expect(box.json("benchmark", "route", "--file", "rows.md")).toMatchObject({ tasks: 2, top1: 100 });
  fs.writeFileSync(box.path("rows.md"), `${row}\n${"[".repeat(101)}${"]".repeat(101)}`);
  expect(box.json("benchmark", "route", "--file", "rows.md").error).toMatchObject({ code: "too-deep", line: 2 });
});
