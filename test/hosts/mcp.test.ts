import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CLI } from "../support/sandbox.js";
import { wiredShop } from "./support.js";

const box = wiredShop({
  "src/db/server.ts": 'import express from "express";\nconst app = express();\napp.get("/health", () => 1);\n',
}).commit();
const client = new Client({ name: "test", version: "0" });
beforeAll(() =>
  client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: box.path("src") })),
);
afterAll(() => client.close());

async function call(name: string, input: Record<string, unknown>) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return `${isError ? "ERROR " : ""}${content.map((part) => (part.type === "text" ? part.text : "")).join("")}`;
}

test("six tools, whose whole listing stays under 1,500 tokens", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["brief", "why", "search", "checkpoint", "remember", "code"]);
  for (const { _meta } of tools) expect(_meta).toEqual({ "anthropic/alwaysLoad": true });
  expect(tools.filter(({ annotations }) => !annotations?.readOnlyHint).map(({ name }) => name)).toEqual([
    "checkpoint",
    "remember",
  ]);
  expect(encode(JSON.stringify(tools) + client.getInstructions()).length).toBeLessThan(1500);
});

test.each([
  ["brief", { task: "fix the login", files: true }, "Sessions expire"],
  ["why", { files: ["src/billing/invoice.ts"] }, "whole cents"],
  ["search", { query: "cookie" }, ".context/modules/auth.md"],
  ["code", { query: "locate", target: "refresh the session" }, "src/auth/session.ts"],
  ["code", { query: "find", target: "connect" }, "src/db/pool.ts:1"],
  ["code", { query: "search", target: "invoices" }, "src/billing/invoice.ts"],
  ["code", { query: "outline", target: "src/billing/invoice.ts" }, "(id: string)"],
  ["code", { query: "relates", target: "src/auth/session.ts" }, "invoice.ts"],
  ["code", { query: "callers", target: "connect", depth: 2 }, "src/billing/invoice.ts"],
  ["code", { query: "calls", target: "refresh" }, "connect"],
  ["code", { query: "path", target: "invoice", to: "connect" }, "src/auth/session.ts"],
  ["code", { query: "impact", target: "connect" }, "billing"],
  ["code", { query: "affected", target: "src/db/pool.ts" }, "session.test.ts"],
  ["code", { query: "routes", target: "/health" }, "src/db/server.ts"],
  ["code", { query: "map" }, "connect"],
])("%s %j", async (name, input, expected) => {
  const text = await call(name, input);
  expect(text).toMatch(expected);
  expect(text).not.toMatch(/^ERROR/);
});

test.each([
  ["brief", { task: "fix the login" }],
  ["why", { files: ["src/billing/invoice.ts"] }],
  ["search", { query: "cookie" }],
  ["code", { query: "locate", target: "refresh the session" }],
  ["code", { query: "map" }],
])("%s %j warns once of a doc that it went on without, until the doc is mended", async (name, input) => {
  box.write({ ".context/modules/broken.md": "---\npaths: [src\n---\n" });
  const warned = await call(name, input).finally(() => box.remove(".context/modules/broken.md"));
  expect(warned.match(/^warning: Skipped \.context\/modules\/broken\.md:/gm)).toHaveLength(1);
  expect(await call(name, input)).not.toContain("broken.md");
});

test("a code query's own warnings follow its text", async () => {
  expect(await call("code", { query: "affected", target: "package.json" })).toMatch(/\nwarning: Any test may depend/);
});

test("bad input is a tool error with a fix, and the server goes on", async () => {
  expect(await call("code", { query: "callers", target: "conect" })).toMatch(/^ERROR .*Did you mean "connect"[^]*fix:/);
  expect(await call("why", { files: ["../../x"] })).toMatch(/^ERROR .*outside the project/);
  expect(await call("checkpoint", { task: "No next step" })).toMatch(/^ERROR/);
  expect(await call("checkpoint", { task: "a", next: "b", name: "../modules/auth" })).toMatch(/^ERROR/);
  expect(await call("brief", { task: "refund" })).toContain("whole cents");
});

test("an unknown argument is refused by name", async () => {
  expect(await call("remember", { text: "Round last", kind: "trap", paths: ["src/db"] })).toMatch(/^ERROR .*paths/);
});

test("writes reach the inbox and the checkpoint, and never a fact", async () => {
  const texts = ["Tax is rounded last", "Refunds need a reason", "Tax is rounded last"];
  const replies = await Promise.all(texts.map((text) => call("remember", { text, kind: "trap", module: "billing" })));
  expect(replies.map((reply) => reply.split(" ")[0])).toEqual(["Filed", "Filed", "Not"]);
  await call("checkpoint", { task: "Fix refunds", next: "Write the test" });
  expect(await call("checkpoint", {})).toContain("Write the test");
  const brief = await call("brief", { task: "refund" });
  const [reviewed, waiting] = brief.split("## Waiting for review (unreviewed");
  expect([reviewed.includes("Write the test"), reviewed.includes("Tax is rounded")]).toEqual([true, false]);
  expect(waiting).toContain('"Tax is rounded last"');
  expect(box.git("status", "--short")).toBe("M .context/CHECKPOINT.md\n?? .context/inbox/");
});

test("a warm server sees edits to docs and code", async () => {
  box.write({
    ".context/modules/billing.md": box.read(".context/modules/billing.md").replace("whole cents", "whole euros"),
    "src/db/retry.ts": 'import { connect } from "./pool.js";\nexport const retry = () => connect();\n',
  });
  expect(await call("brief", { task: "refund" })).toContain("whole euros");
  expect(await call("code", { query: "callers", target: "connect" })).toContain("src/db/retry.ts");
});

test("closing stdin ends the server, with nothing on stdout", () => {
  expect(box.run(["mcp"])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("remember takes a scope", async () => {
  const scope = { files: ["src/db/pool.ts"], symbols: ["connect"], when: "adding a query" };
  const id = /^Filed (\S+)\./.exec(await call("remember", { text: "It retries", kind: "trap", ...scope }))?.[1];
  const { change } = box.json("inbox", "list").candidates.find((one) => one.id === id);
  expect(change).toMatchObject({ module: "db", appliesTo: scope.files, symbols: scope.symbols, when: scope.when });
});

test("the prompt asks for drafts, with the evidence", async () => {
  const { messages } = await client.getPrompt({ name: "draft-memory", arguments: { modules: "db" } });
  expect(messages[0].content.text).toMatch(/"quotes"[^]*## db .*\nPurpose: Pools connections/);
});
