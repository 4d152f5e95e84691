import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, test, vi } from "vitest";
import type { Sandbox } from "../support/sandbox.js";
import { binFolder, wiredShop } from "./support.js";

const PLUGIN = ".opencode/plugins/cmap.js";
const EXTENSION = ".pi/extensions/cmap.js";
const OPENING = "# Project memory (cmap)";
const TASK = "the refund is a cent short";
const ACCEPT = "cmap inbox accept --all";

afterEach(() => void vi.unstubAllEnvs());

function installed(host: string, ...flags: string[]) {
  const box = wiredShop();
  box.cmap("checkpoint", "write", "--task", "Rename the socks", "--next", "Ask the knitter");
  box.cmap("install", "--host", host, ...flags);
  return box;
}

async function load(box: Sandbox, file: string, api: object, cmap: "real" | "none" = "real") {
  vi.stubEnv("PATH", binFolder(cmap));
  vi.stubEnv("CMAP_NO_BACKGROUND", "1");
  return (await import(pathToFileURL(box.path(file)).href)).default(api);
}

describe("OpenCode's plugin", () => {
  async function start(mode: string) {
    const box = installed("opencode", "--hooks", mode);
    const showToast = vi.fn(async () => true);
    const hooks = await load(box, PLUGIN, { directory: box.root, client: { tui: { showToast } } });
    return {
      box,
      showToast,
      emit: (type: string, properties: object) => hooks.event({ event: { type, properties } }),
      before: (tool: string, args: object) => hooks["tool.execute.before"]({ tool, sessionID: "s" }, { args }),
      async say(text: string, sessionID = "s") {
        const parts = [{ id: "prt_1", type: "text", text }];
        await hooks["chat.message"]({ sessionID }, { message: { id: "msg_1" }, parts });
        return parts[1]?.text;
      },
      async after(tool: string, args: object) {
        const result = { output: "done" };
        await hooks["tool.execute.after"]({ tool, sessionID: "s", args }, result);
        return result.output;
      },
    };
  }

  test("opens once, and again after compaction; a subagent gets its own opening", async () => {
    const { say, after, emit } = await start("assist");
    expect(await say(TASK)).toMatch(/^# Project memory[^]*Rename the socks[^]*whole cents/);
    expect(await say("thanks")).toBeUndefined();
    expect(await after("read", { filePath: "src/auth/session.ts" })).toMatch(/^done\n\n[^]*rotates the cookie/);
    await emit("session.created", { info: { id: "child", parentID: "s" } });
    expect(await say("Look around", "child")).toContain(OPENING);
    await emit("session.compacted", { sessionID: "s" });
    expect(await say("go on")).toMatch(/Before compaction[^]*src\/auth\/session\.ts/);
  });

  test("strict denies an edit, a patch and a person's command, and nothing else", async () => {
    const { before } = await start("strict");
    const patchText = "*** Begin Patch\n*** Delete File: .context/MAP.md\n*** End Patch";
    await expect(before("edit", { filePath: ".context/MAP.md" })).rejects.toThrow("only a person changes");
    await expect(before("apply_patch", { patchText })).rejects.toThrow("only a person changes");
    await expect(before("bash", { command: "rm MAP.md", workdir: ".context" })).rejects.toThrow("only a person");
    await expect(before("bash", { command: ACCEPT })).rejects.toThrow("a person's decision");
    await expect(before("edit", { filePath: "src/db/pool.ts" })).resolves.toBeUndefined();
  });

  test("tells the user at a stop of reviewed files that changed", async () => {
    const { box, say, emit, showToast } = await start("assist");
    await say(TASK);
    box.write({ ".context/MAP.md": `${box.read(".context/MAP.md")}\nMore.\n` });
    await emit("session.idle", { sessionID: "s" });
    expect(showToast).toHaveBeenCalledWith({
      body: { message: expect.stringContaining("MAP.md"), variant: "warning" },
    });
  });

  test("observe logs, and says nothing", async () => {
    const { box, say, before } = await start("observe");
    expect([await say(TASK), await before("edit", { filePath: ".context/MAP.md" })]).toEqual([undefined, undefined]);
    expect(box.read(".context/generated/logs/session-events.jsonl")).toContain('"host":"opencode"');
  });

  test("has no hooks where cmap is missing", async () => {
    const box = installed("opencode", "--hooks", "strict");
    expect(await load(box, PLUGIN, { directory: box.root }, "none")).toEqual({});
  });
});

describe("Pi's events", () => {
  async function start(...flags: string[]) {
    const box = installed("pi", ...flags);
    const handlers = new Map();
    await load(box, EXTENSION, { registerTool() {}, on: handlers.set.bind(handlers) });
    const context = { cwd: box.root, hasUI: false, sessionManager: { getSessionId: () => "s" } };
    const emit = (name: string, event: object, more = {}) => handlers.get(name)(event, { ...context, ...more });
    return { handlers, emit };
  }

  test("bring the opening, the brief and a file's facts", async () => {
    const { emit } = await start("--hooks");
    await emit("session_start", { reason: "startup" });
    const { message } = await emit("before_agent_start", { prompt: TASK });
    expect(message.content).toMatch(/^# Project memory[^]*whole cents/);
    const content = [{ type: "text", text: "code" }];
    const read = { toolName: "read", input: { path: "@src/auth/session.ts" }, content, isError: false };
    expect(await emit("tool_result", { ...read, parentToolCallId: "script" })).toBeUndefined();
    expect(await emit("tool_result", { ...read, structuredContent: 1 })).toEqual({
      content: [...content, { type: "text", text: expect.stringContaining("rotates the cookie") }],
      structuredContent: 1,
    });
    await emit("session_compact", {});
    expect((await emit("before_agent_start", { prompt: "go on" })).message.content).toContain(OPENING);
  });

  test("assist runs a person's command only if the user agrees", async () => {
    const { emit } = await start("--hooks");
    const call = { toolName: "bash", input: { command: ACCEPT } };
    const answering = (yes: boolean) => ({ hasUI: true, ui: { confirm: async () => yes } });
    expect(await emit("tool_call", call, answering(true))).toBeUndefined();
    expect(await emit("tool_call", call, answering(false))).toMatchObject({ block: true });
    expect(await emit("tool_call", call)).toMatchObject({ block: true });
  });

  test("strict blocks a write to a reviewed doc", async () => {
    const { emit } = await start("--hooks", "strict");
    expect(await emit("tool_call", { toolName: "write", input: { path: "@.context/MAP.md" } })).toEqual({
      block: true,
      reason: expect.stringContaining("only a person changes"),
    });
  });

  test("are left alone without --hooks", async () => {
    expect((await start()).handlers.size).toBe(0);
  });
});

test("install writes the plugin only for hooks and keeps its mode; doctor names a stale one; uninstall removes it", () => {
  const box = installed("opencode");
  expect(box.exists(PLUGIN)).toBe(false);
  box.cmap("install", "--host", "opencode", "--hooks", "strict");
  box.write({ [PLUGIN]: `${box.read(PLUGIN)}// older\n` });
  expect(JSON.stringify(box.json("doctor"))).toContain("stale-extension");
  box.cmap("install", "--host", "opencode");
  expect(JSON.stringify(box.json("doctor"))).toContain("hooks in strict mode");
  box.cmap("uninstall");
  expect(box.exists(".opencode")).toBe(false);
});
