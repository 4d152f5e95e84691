import fs from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { agent, tool } from "../hosts/support.js";
import { CLI } from "../support/sandbox.js";
import { commitIn, copies, linked } from "./support.js";

const CHECKOUTS = ["app", "bare", "org"];
const copy = copies(() => {
  const box = linked().write({ "bare/src/parser.py": "def parse_markup():\n    pass\n" });
  commitIn(box, "bare");
  commitIn(
    box.write({ "app/src/cart.ts": "export function cartTotal() {\n  return 0;\n}\n" }),
    "app",
    "Fix the empty cart total",
  );
  return box;
});

/** Whatever a test does there, the folder itself must stay as it is. */
function folder() {
  const box = copy();
  onTestFinished(() => {
    expect(fs.readdirSync(box.root).sort()).toEqual(CHECKOUTS);
  });
  return box;
}

test("route, why and search answer over every checkout, with labels", () => {
  const box = folder();
  expect(box.json("route", "the basket").modules[0]).toMatchObject({
    id: "app:cart",
    origin: "app",
    docPath: "app/.context/modules/cart.md",
  });
  expect(box.json("route", "a token expires").modules[0].id).toBe("org:auth");
  const text = box.cmap("why", "app/src/cart.ts");
  for (const words of ["app/src/cart.ts: app:cart", "whole cents", "five minutes", "vault"])
    expect(text).toContain(words);
  expect(box.cmap("why", "bare/src/parser.py")).not.toMatch(/vault|cents/);
  expect(box.json("search", "vault").results.map(({ origin }) => origin)).toEqual(["org"]);
});

test("files and precedents come from the checkout that the task is about, even one with no memory", () => {
  const box = folder();
  expect(box.json("code", "locate", "parse the markup").files[0]).toMatchObject({
    path: "bare/src/parser.py",
    origin: "bare",
  });
  expect(box.json("code", "locate", "cart total").files[0]).toMatchObject({
    path: "app/src/cart.ts",
    module: "app:cart",
  });
  const { likelyFiles, precedents, text } = box.json("brief", "the cart total is wrong when empty");
  expect(likelyFiles[0].path).toBe("app/src/cart.ts");
  expect(precedents[0]).toMatchObject({ origin: "app", paths: ["app/src/cart.ts"] });
  expect(text.match(/vault/g)).toHaveLength(1);
});

test("a write goes to the checkout that it names, and any other is refused", () => {
  const box = folder();
  expect(box.json("remember", "Coupons stack", "--kind", "trap", "--file", "app/src/cart.ts").origin).toBe("app");
  for (const line of ["remember Anything --kind trap", "checkpoint write --task a --next b", "code find cartTotal"])
    expect(box.json(...line.split(" ")).error.fix, line).toContain("-C app");
  box.cmap("route", "basket", "--record-usage");
});

test("hooks answer there", () => {
  const box = folder();
  const { told, send } = agent(box, "claude", "strict");
  told("SessionStart");
  box.cmap("hooks", "warm");
  expect(told("UserPromptSubmit", { prompt: "Fix cartTotal for an empty basket" })).toMatch(
    /app:cart[^]*`app\/src\/cart.ts`/,
  );
  const read = tool("Read", { file_path: box.path("app/db/001.sql") });
  expect(told("PreToolUse", read)).toContain("Migrations are reversible");
  expect(told("PreToolUse", read)).toBeUndefined();
  expect(told("PreToolUse", tool("Grep", { pattern: "issueToken" }))).toContain("org/src/tokens.ts:1");
  expect(
    send("PreToolUse", tool("Write", { file_path: "org/.context/BRIEF.md" })).hookSpecificOutput.permissionDecision,
  ).toBe("deny");
  box.write({ "app/.context/modules/cart.md": "# Module: cart\n" });
  expect(send("Stop").systemMessage).toContain("app/.context/modules/cart.md");
});

test("MCP answers there", async () => {
  const box = folder();
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: box.root }));
  onTestFinished(() => client.close());
  const call = async (name: string, input: Record<string, unknown>) =>
    JSON.stringify(await client.callTool({ name, arguments: input }));
  expect(await call("brief", { task: "the basket" })).toContain("whole cents");
  expect(await call("why", { files: ["org/src/tokens.ts"] })).toContain("org:auth");
  expect(await call("search", { query: "cents" })).toContain("from app");
  expect(await call("code", { query: "locate", target: "parse markup" })).toContain("bare/src/parser.py");
  expect(await call("remember", { text: "Coupons stack", kind: "trap", module: "app:cart" })).toContain(
    "Filed app:trap-",
  );
});

test("a folder that anyone may write to is not taken for one's own checkouts", () => {
  const box = copy();
  fs.chmodSync(box.root, 0o1777);
  expect(box.json("route", "basket").modules).toEqual([]);
});

test("setting a memory up in the folder says what that ends", () => {
  expect(copy().json("init", "--dry-run").warnings).toEqual([expect.stringContaining("app, bare, org")]);
});

test("a checkout that another links has its facts and decisions said once", () => {
  const box = folder().write({
    "org/.context/decisions/2026-01-06-jwt.md": "---\nstatus: accepted\nmodules: [auth]\n---\n# Sign with JWT\n",
  });
  for (const line of ["why org/src/tokens.ts app/src/cart.ts", "brief basket token", "pack basket token"]) {
    const text = box.cmap(...line.split(" "));
    for (const words of ["from the vault", "times in UTC", "with JWT"]) expect(text.split(words), line).toHaveLength(2);
  }
});

test("advice there names the checkout to run it in", () => {
  const box = folder();
  expect(box.json("verify").issues[0].fix).toContain("-C app");
  expect(agent(box).told("SessionStart")).toContain("`cmap -C org inbox list`");
});
