import { expect, test } from "vitest";
import { parsePayload } from "../../src/hosts/hooks/payload.js";
import { agent, tool, wiredShop } from "./support.js";

const EXPIRY = "Sessions expire";
const COPILOT = { timestamp: "2026-01-01T00:00:00.000Z" };

test("Gemini's opening, which it puts before the prompt, is neither routed nor taken for a correction", () => {
  const box = wiredShop();
  const { told } = agent(box, "gemini", "assist", COPILOT);
  const before = "<hook_context>No, never fix the login in src/auth/session.ts\n</hook_context>\n\n";
  expect(told("BeforeAgent", { prompt: `${before}thanks` })).toBeUndefined();
  expect(told("BeforeAgent", { prompt: `${before}fix the refund` })).toMatch(/^# Brief: fix the refund\n/);
  const quoting = "why is <hook_context>x</hook_context> here?";
  expect(parsePayload(JSON.stringify({ prompt: quoting })).prompt).toBe(quoting);
});

test("Copilot is answered at the top level, by Claude Code's hooks until it has its own", () => {
  const box = wiredShop();
  const [own, borrowed] = [agent(box, "copilot", "strict", COPILOT), agent(box, "claude", "strict", COPILOT)];
  const write = tool("Write", { path: box.path(".context/MAP.md") });
  expect(borrowed.send("UserPromptSubmit", { prompt: "fix the refund" }).additionalContext).toContain("whole cents");
  expect(borrowed.send("SubagentStart", { hook_event_name: undefined })).toBeUndefined();
  box.cmap("install", "--host", "copilot", "--hooks", "strict");
  expect(borrowed.send("PreToolUse", write)).toBeUndefined();
  expect(own.send("PreToolUse", write)).toMatchObject({ permissionDecision: "deny" });
  const view = { toolName: "view", toolArgs: JSON.stringify({ path: box.path("src/auth/session.ts") }) };
  expect(own.send("PreToolUse", view).additionalContext).toContain(EXPIRY);
});

test("Copilot's subagent gets the opening with its prompt, once", () => {
  const box = wiredShop();
  box.cmap("checkpoint", "write", "--task", "Login", "--next", "Test it");
  const { told } = agent(box, "copilot", "assist", { ...COPILOT, agent_id: "a" });
  expect(told("UserPromptSubmit", { prompt: "go on" })).toContain("Test it");
  expect(told("UserPromptSubmit", { prompt: "go on" })).toBeUndefined();
});

test("Copilot gives a command's exit code in its text", () => {
  const failed = (code: number) => {
    const tool_result = {
      result_type: "success",
      text_result_for_llm: `x\n<shellId: 0 completed with exit code ${code}>`,
    };
    return parsePayload(JSON.stringify({ tool_result })).result?.failed;
  };
  expect([failed(2), failed(0)]).toEqual([true, false]);
});
