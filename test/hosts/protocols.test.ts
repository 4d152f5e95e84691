import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { ADAPTERS, type HookHost } from "../../src/hosts/adapters/index.js";
import { parsePayload } from "../../src/hosts/hooks/payload.js";
import { subscriptionOf } from "../../src/hosts/hooks/protocol.js";
import { respond } from "../../src/hosts/hooks/respond.js";
import { addHooks } from "../../src/hosts/install/hook-settings.js";
import { Settings } from "../../src/hosts/install/jsonc.js";
import type { HookMode } from "../../src/hosts/names.js";
import { CHECKOUT, Sandbox } from "../support/sandbox.js";
import { hasPeers, PEERS, QUIET, tool, wiredShop } from "./support.js";

beforeAll(() => {
  for (const [name, value] of Object.entries(QUIET)) vi.stubEnv(name, value);
  return () => vi.unstubAllEnvs();
});

const box = wiredShop().commit();
box.cmap("freshness", "mark-reviewed", "--module", "auth", "--reviewer", "test");
box.cmap("checkpoint", "write", "--task", "Login", "--next", "Test it");
box.write({ "src/auth/session.ts": "export const other = 1;\n" });

/** Every kind of reply that the host can get, as `[event name, reply]`. */
async function repliesOf(host: HookHost, shell: string) {
  const run = (command: string) => tool(shell, { command });
  const cases: [string, HookMode, object][] = [
    ...ADAPTERS[host].hooks.subscriptions.map(({ name }): [string, HookMode, object] => [
      name,
      "assist",
      { prompt: "login", ...run("cat src/auth/session.ts") },
    ]),
    [host === "cursor" ? "beforeShellExecution" : "PreToolUse", "assist", run("cmap inbox accept x")],
    ["PreToolUse", "strict", run("rm .context/MAP.md")],
  ];
  const replies: [string, Record<string, unknown>][] = [];
  for (const [at, [name, mode, fields]] of cases.entries()) {
    const subscription = subscriptionOf(ADAPTERS[host].hooks, name)!;
    const payload = parsePayload(JSON.stringify({ ...fields, session_id: `${host}${at}` }));
    const { output, failures } = await respond(box.project, { host, mode, subscription, payload });
    expect(failures).toEqual([]);
    expect(output).not.toMatch(/"(allow|approve|continue|followup_message)"/);
    if (output) replies.push([subscription.name, JSON.parse(output)]);
  }
  return replies;
}

const namesOf = (replies: [string, unknown][]) => replies.map(([name]) => name).join(" ");

// Codex and Cursor publish no package of types, so these say what their references allow for each event.
test("Codex gets only keys that it knows, and is never asked to ask", async () => {
  const context = (name: string) => z.strictObject({ hookEventName: z.literal(name), additionalContext: z.string() });
  const denial = z.strictObject({
    hookEventName: z.literal("PreToolUse"),
    permissionDecision: z.literal("deny"),
    permissionDecisionReason: z.string().min(1),
  });
  const replies = await repliesOf("codex", "Bash");
  expect(namesOf(replies)).toBe("SessionStart SubagentStart UserPromptSubmit PreToolUse PostToolUse Stop PreToolUse");
  for (const [name, reply] of replies) {
    z.strictObject(
      name === "Stop" ? { systemMessage: z.string() } : { hookSpecificOutput: z.union([context(name), denial]) },
    ).parse(reply);
  }
});

test("Cursor gets context where it takes it, and permissions in its own words", async () => {
  const replies = await repliesOf("cursor", "Shell");
  const permission = (value: string) => ({
    permission: value,
    user_message: expect.any(String),
    agent_message: expect.any(String),
  });
  expect(replies).toEqual([
    ["sessionStart", { additional_context: expect.any(String) }],
    ["beforeSubmitPrompt", { additional_context: expect.any(String) }],
    ["postToolUse", { additional_context: expect.any(String) }],
    ["preToolUse", { additional_context: expect.any(String) }],
    ["beforeShellExecution", permission("ask")],
    ["preToolUse", permission("deny")],
  ]);
});

describe.runIf(hasPeers())("the hosts' published types", () => {
  test("take every reply and both settings files", async () => {
    const [claude, gemini] = [await repliesOf("claude", "Bash"), await repliesOf("gemini", "run_shell_command")];
    expect(namesOf(claude)).toBe(
      "SessionStart SubagentStart UserPromptSubmit PreToolUse PostToolUse Stop PreToolUse PreToolUse",
    );
    expect(namesOf(gemini)).toBe("SessionStart BeforeAgent AfterTool AfterAgent BeforeTool BeforeTool");
    const geminiHooks = addHooks(new Settings("", "hooks.json"), "gemini", () => "cmap").replaceAll(
      '"type": "command"',
      '"type": Gemini.HookType.Command',
    );
    const lines = [
      'import type { Settings, SyncHookJSONOutput } from "@anthropic-ai/claude-agent-sdk";',
      'import * as Gemini from "@google/gemini-cli-core/dist/src/hooks/types.js";',
      ...claude.map(([, reply]) => `(${JSON.stringify(reply)}) satisfies SyncHookJSONOutput;`),
      ...gemini.map(([name, reply]) => `(${JSON.stringify(reply)}) satisfies Gemini.${name}Output;`),
      `(${addHooks(new Settings("", "hooks.json"), "claude", () => "cmap")}) satisfies Settings;`,
      `(${geminiHooks}) satisfies { hooks: Partial<Record<\`\${Gemini.HookEventName}\`, Gemini.HookDefinition[]>> };`,
      "// @ts-expect-error The types are really there.",
      '({ hookSpecificOutput: { hookEventName: "PreCompact", additionalContext: "" } }) satisfies SyncHookJSONOutput;',
      "// @ts-expect-error So are these.",
      '({ hookSpecificOutput: { hookEventName: "BeforeTool", additionalContext: "" } }) satisfies Gemini.BeforeToolOutput;',
    ];
    const folder = new Sandbox({ "replies.mts": lines.join("\n") });
    fs.symlinkSync(`${PEERS}/node_modules`, folder.path("node_modules"));
    const tsc = [
      `${CHECKOUT}/node_modules/typescript/bin/tsc`,
      ..."--noEmit --strict --skipLibCheck --lib es2023 --module nodenext replies.mts".split(" "),
    ];
    expect(spawnSync(process.execPath, tsc, { cwd: folder.root, encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: "",
    });
  });
});
