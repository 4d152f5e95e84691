import fs from "node:fs";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test, vi } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { agent, QUIET, tool, wiredShop } from "./support.js";

const EXPIRY = "Sessions expire after 30 minutes.";
const CENTS = "Amounts are whole cents.";
const SECRET = `ghp_${"a1B2".repeat(9)}`;
const EVENTS = ".context/generated/logs/session-events.jsonl";
const readAuth = (box: Sandbox) => tool("Read", { file_path: box.path("src/auth/session.ts") });
const manyFacts = (count: number) =>
  Array.from({ length: count }, (_, at) => `- 第${at}条规则：会话必须续期。`).join("\n");

test("a session opens with the checkpoint, project facts and inbox, and gets its work back after compaction", () => {
  const box = wiredShop();
  box.write({ ".context/BRIEF.md": `${box.read(".context/BRIEF.md")}\n## Constraints\n\n- No network in tests.\n` });
  box.cmap("checkpoint", "write", "--task", "Move to OAuth", "--next", "Add the callback");
  box.cmap("remember", "Tax is rounded last", "--kind", "trap", "--module", "billing");
  const { send, told } = agent(box);
  const opening = told("SessionStart", { source: "startup" });
  expect(opening).toMatch(/Add the callback[^]*No network in tests[^]*1 candidate/);
  expect(opening).not.toContain("Tax is rounded");
  expect(told("SubagentStart", { agent_id: "sub" })).toBe(opening);

  expect(told("UserPromptSubmit", { prompt: "Fix the login redirect" })).toContain(EXPIRY);
  send("UserPromptSubmit", { prompt: "yes" });
  expect(told("PreToolUse", readAuth(box))).toBeUndefined();
  send("PostToolUse", tool("Edit", { file_path: box.path("src/db/pool.ts") }));
  const before = box.snapshot();
  expect(send("PreCompact", { trigger: "auto" })).toBeUndefined();
  expect(box.snapshot()).toEqual(before);
  expect(told("SessionStart", { source: "compact" })).toMatch(
    /OAuth[^]*login redirect\n- Edited: `src\/db\/pool.ts`\n- Read: `src\/auth/,
  );
  expect(told("PreToolUse", readAuth(box))).toContain(EXPIRY);
});

test("a prompt gets one brief of at most 600 tokens, and none for a weak match", () => {
  const doc = moduleDoc("chat", "paths: [src/author]\naliases: [多人对话]", `## Constraints\n\n${manyFacts(200)}\n`);
  const box = wiredShop({ ".context/modules/chat.md": doc });
  const { told } = agent(box, "codex");
  const brief = told("UserPromptSubmit", { prompt: "多人对话页面消息发不出去" }) ?? "";
  expect(brief).toContain("第0条规则");
  expect(encode(brief).length).toBeLessThanOrEqual(600);
  expect(box.read(".context/out/session-brief.md")).toBe(brief);
  expect(JSON.parse(box.read(".context/generated/stats/route-usage.json")).modules).toEqual({ chat: 1 });
  expect(told("UserPromptSubmit", { prompt: `${"x ".repeat(100_000)} fix the login` })).toContain(EXPIRY);
  expect(told("UserPromptSubmit", { prompt: "the login still fails" })).toBeUndefined();
  expect(told("UserPromptSubmit", { prompt: "what is the weather" })).toBeUndefined();
  const facts = told("PreToolUse", tool("Bash", { command: "cat src/author/profile.ts" })) ?? "";
  expect(facts).toMatch(/\d+ more in its docs/);
  expect(encode(facts).length).toBeLessThan(2500);
});

test("a fact that is longer than a hook's budget is pointed to once, by its own file", () => {
  const long = `## Traps\n\n- ${"Mind the gap. ".repeat(400)}\n  - Applies to: src/author/profile.ts\n`;
  const { told } = agent(wiredShop({ ".context/modules/chat.md": moduleDoc("chat", "paths: [src/author]", long) }));
  const read = tool("Bash", { command: "cat package.json src/author/profile.ts" });
  expect(told("PreToolUse", read)).toContain("1 more in its docs: `cmap why src/author/profile.ts`");
  expect(told("PreToolUse", read)).toBeUndefined();
});

test("a file's facts come once for each agent, by tool, shell or patch", () => {
  const box = wiredShop();
  const { told } = agent(box);
  expect(told("PreToolUse", readAuth(box))).toMatch(
    /rotates the cookie[^]*Sessions expire[^]*Must not depend on billing/,
  );
  expect(told("PostToolUse", tool("Write", { file_path: box.path("src/auth/new.ts") }))).toBeUndefined();
  expect(told("PreToolUse", tool("Read", { file_path: box.path("src/author/profile.ts") }))).toBeUndefined();
  expect(
    told("PreToolUse", { ...tool("Bash", { command: "cat session.ts" }), cwd: box.path("src/auth"), agent_id: "sub" }),
  ).toContain(EXPIRY);
  const command = "*** Begin Patch\n*** Update File: src/auth/session.ts\n*** Move to: src/billing/b.ts\n*** End Patch";
  const patched = agent(box, "codex", "assist", { session_id: "../../s2" }).told(
    "PreToolUse",
    tool("apply_patch", { command }),
  );
  expect(patched).toContain(EXPIRY);
  expect(patched).toContain(CENTS);
});

test("a search for a symbol is answered from a warm index alone, which is warmed in the background", async () => {
  const users = Array.from({ length: 80 }, (_, at) => [
    `src/billing/use-${at}.ts`,
    'import { connect } from "../db";\nconnect();\n',
  ]);
  const box = wiredShop({ ...Object.fromEntries(users), "src/author/own.ts": "const connect = 1;\n" });
  const { told } = agent(box);
  const grep = (pattern: string) => told("PreToolUse", tool("Grep", { pattern }));
  expect(grep("connect")).toBeUndefined();
  const input = JSON.stringify({ hook_event_name: "PostToolUse", ...tool("Bash", { command: "git pull" }) });
  box.run(["hooks", "ingest", "--host", "claude", "--mode", "assist"], { input, env: { CMAP_NO_BACKGROUND: "" } });
  const isDone = () => box.exists(".context/cache/code-index") && !box.exists(".context/generated/warm/lock");
  await vi.waitUntil(isDone, { timeout: 170_000, interval: 100 });

  const note = grep("\\bconnect\\(") ?? "";
  expect(note).toMatch(
    /function connect at src\/db\/pool.ts:1, module db\. Used in: src\/auth\/session.ts, .* and \d+ more/,
  );
  expect(note.length).toBeLessThanOrEqual(1200);
  expect(told("PreToolUse", tool("Bash", { command: "rg -n 'function refresh'" }))).toContain("src/billing/invoice.ts");
  expect(grep("connect.*pool")).toBeUndefined();
});

test("stopping records evidence once, tells the user of a broken fact, and never forces a turn", () => {
  const box = wiredShop().commit();
  box.cmap("freshness", "mark-reviewed", "--module", "auth", "--reviewer", "test");
  box.commit().write({ "src/auth/session.ts": "export const other = 1;\n" });
  const { send, told } = agent(box);
  expect(send("Stop")).toEqual({ systemMessage: expect.stringMatching(/auth\.md:\d+ \(broken\).*refresh/) });
  expect(send("Stop")).toBeUndefined();
  expect(box.json("evidence", "list", "--module", "auth").entries).toMatchObject([
    { files: ["src/auth/session.ts"], source: "hook" },
  ]);
  expect(told("PreToolUse", readAuth(box))).toMatch(/calls race\. \[BROKEN/);
  expect(box.git("status", "--short")).toBe("M src/auth/session.ts");
});

test("no hook builds the first index while the background is at it, and each says what it left unchecked", () => {
  const box = wiredShop();
  box.write({ ".context/BRIEF.md": `${box.read(".context/BRIEF.md")}\n## Constraints\n\n- Never call \`connect\`.\n` });
  box.commit().cmap("freshness", "mark-reviewed", "--all", "--reviewer", "test");
  box.commit().remove(".context/cache");
  box.write({ "src/auth/session.ts": "export const other = 1;\n", ".context/generated/warm/requested": "" });
  const { send, told } = agent(box);
  expect(told("SessionStart")).toMatch(/Never call[^]*not yet checked/);
  expect(told("UserPromptSubmit", { prompt: "fix the login" })).toMatch(/Sessions expire[^]*not yet checked/);
  expect(told("PreToolUse", { ...readAuth(box), agent_id: "sub" })).toMatch(/Sessions expire[^]*not yet checked/);
  expect(send("Stop").systemMessage).toContain("no fact was checked");
  expect(box.exists(".context/cache/code-index")).toBe(false);
  box.cmap("hooks", "warm");
  expect(send("Stop").systemMessage).toContain("(broken)");
  expect(told("UserPromptSubmit", { prompt: "fix the login" })).toContain("[BROKEN");
});

test("strict denies a write to a reviewed file under any of its names; assist does not", () => {
  const box = wiredShop();
  fs.symlinkSync(".context/MAP.md", box.path("map.md"));
  const write = (file: string) => tool("Write", { file_path: box.path(file) });
  const { send } = agent(box, "claude", "strict");
  expect(send("PreToolUse", write("map.md")).hookSpecificOutput.permissionDecision).toBe("deny");
  expect(send("PreToolUse", { ...write(".context/modules/db.md"), cwd: new Sandbox().root }).reason).toContain(
    "cmap remember",
  );
  expect(send("PreToolUse", write(".context/CHECKPOINT.md"))).toBeUndefined();
  expect(agent(box).send("PreToolUse", write(".context/MAP.md"))).toBeUndefined();
});

test("Cursor gets the brief with the prompt and the opening once after compaction, and Claude Code's hooks do not repeat its own", () => {
  const box = wiredShop();
  const base = {
    session_id: undefined,
    cwd: undefined,
    conversation_id: "c",
    cursor_version: "3",
    workspace_roots: [box.root],
  };
  const { send, told } = agent(box, "cursor", "assist", base);
  expect(send("beforeSubmitPrompt", { prompt: "fix the refund" })).toEqual({
    additional_context: expect.stringContaining(CENTS),
  });
  send("preCompact");
  expect(told("postToolUse", tool("Shell", { command: "ls" }))).toContain("Last task: fix the refund");
  expect(told("postToolUse", tool("Shell", { command: "ls" }))).toBeUndefined();
  expect(send("beforeShellExecution", { command: "cmap inbox accept x" }).permission).toBe("ask");
  box.cmap("install", "--host", "cursor", "--hooks");
  expect(agent(box, "claude", "assist", base).send("postToolUse", readAuth(box))).toBeUndefined();
  expect(told("postToolUse", readAuth(box))).toContain(EXPIRY);
});

describe("failures", () => {
  const ingest = (box: Sandbox, input: string | Buffer) =>
    box.run(["hooks", "ingest", "--host", "codex", "--mode", "strict"], { input, env: QUIET });

  test("a bad payload blocks nothing, and doctor says why", () => {
    const box = wiredShop();
    for (const input of ["{nope", " ".repeat(11 << 20)])
      expect(ingest(box, input)).toMatchObject({ status: 1, stdout: "" });
    expect(ingest(box, '{"hook_event_name":"SomethingNew"}')).toMatchObject({ status: 0, stdout: "" });
    const utf16 = Buffer.from(
      `\uFEFF${JSON.stringify({ hookEventName: "PreToolUse", ...readAuth(box) })}\r\n`,
      "utf16le",
    );
    expect(ingest(box, utf16).stdout).toContain(EXPIRY);
    expect(box.cmap("doctor")).toMatch(/over the limit of 10 MB[^]*not a JSON object/);
  });

  test("a broken doc or policy costs only its own part", () => {
    const box = wiredShop({
      ".context/modules/db.md": "---\npaths: [\n---\n",
      ".context/policy.yml": "auto_apply: 3\n",
    });
    const { told } = agent(box);
    expect(told("PreToolUse", readAuth(box))).toMatch(/Sessions expire[^]*cannot be read: .context\/modules\/db.md/);
    expect(told("UserPromptSubmit", { prompt: "fix the refund" })).toContain(CENTS);
    expect(box.cmap("doctor")).toMatch(/error: .context\/modules\/db.md[^]*policy.yml.*A hook failed 1 time/);
  });

  test("nothing is written outside a project, or through a symlink, and the guard still holds", () => {
    const bare = new Sandbox({ "a.ts": "" });
    expect(agent(bare).send("UserPromptSubmit", { prompt: "fix the login" })).toBeUndefined();
    expect(fs.readdirSync(bare.root)).toEqual(["a.ts"]);
    const box = wiredShop();
    box.remove(".context/generated");
    fs.symlinkSync(bare.root, box.path(".context/generated"));
    const reply = agent(box, "codex", "strict").send("PreToolUse", tool("Bash", { command: "rm .context/MAP.md" }));
    expect(reply.hookSpecificOutput.permissionDecision).toBe("deny");
    expect(fs.readdirSync(bare.root)).toEqual(["a.ts"]);
  });
});

test("observe only logs; logs and replies are redacted, and logs are bounded", () => {
  const box = wiredShop({
    [EVENTS]: "{}\n".repeat(100_000),
    ".context/modules/db.md": moduleDoc("db", "paths: [src/db]", `## Traps\n\n- Uses ${SECRET}\n`),
  });
  expect(
    agent(box, "claude", "observe").send("UserPromptSubmit", { prompt: `login with ${SECRET} ${"x".repeat(9000)}` }),
  ).toBeUndefined();
  expect(box.exists(".context/out/session-brief.md")).toBe(false);
  expect(JSON.parse(box.read(EVENTS)).prompt).toMatch(/^login with \[REDACTED\] x{200,300}…$/);
  expect(agent(box).told("PreToolUse", tool("Read", { path: "src/db/pool.ts" }))).toContain("Uses [REDACTED]");
});

test("the hooks and codex lines of cmap 0.2 work", () => {
  const box = wiredShop().commit().write({ "src/auth/session.ts": "export function refresh() {}\n" });
  const cmap = (line: string, ...more: string[]) => box.cmap(...line.split(" "), ...more);
  expect(cmap("hooks stop --profile assist --changed src/db/pool.ts --summary Observed")).toContain(
    "db: src/db/pool.ts",
  );
  cmap("hooks stop --profile observe --changed src/db/pool.ts");
  expect(box.json("evidence", "list").entries).toMatchObject([{ moduleId: "db", summary: "Observed" }]);
  expect(cmap("hooks session-start --profile reminder")).toContain(".context/MAP.md");
  const ingested = box.run("hooks ingest --host codex --event UserPromptSubmit --mode assist".split(" "), {
    input: '{"prompt":"登录"}',
  });
  expect(JSON.parse(ingested.stdout).hookSpecificOutput.hookEventName).toBe("UserPromptSubmit");
  expect(cmap("hooks test --event UserPromptSubmit --mode assist --prompt refund")).toContain(CENTS);
  cmap("hooks test --event PostToolUse --mode observe --tool Read --file src/db/pool.ts");
  expect(box.read(EVENTS)).toContain('"tool":"Read","reads":["src/db/pool.ts"]');
  expect(
    box.run("hooks test --event PreToolUse --mode strict --tool Write --file .context/MAP.md".split(" ")).status,
  ).toBe(1);

  expect(cmap("codex start login --write-brief --write-pack")).toContain(EXPIRY);
  expect(box.read(".context/out/pack.md")).toContain(EXPIRY);
  expect(cmap("codex finish --task Login --verified tests --apply-routine")).toContain("Applied 2 routine operations");
  expect(cmap("codex guard --changed")).toContain("Passed");
  cmap("codex handoff");
  expect(box.read(".context/out/codex-handoff.md")).toMatch(/Task: Login[^]*auth: `src\/auth\/session.ts`/);
  box.remove("src/db");
  expect(box.run(["codex", "guard"]).status).toBe(1);
});
