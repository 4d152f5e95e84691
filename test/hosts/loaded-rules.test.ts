import fs from "node:fs";
import { expect, test } from "vitest";
import type { Files, Sandbox } from "../support/sandbox.js";
import { agent, tool, wiredShop } from "./support.js";

const RULES = "# Shop\n\n**Never:**\n\n- Log a\n  [token](src/auth/session.ts)\n";
const RULE = "Never: Log a";
const NESTED = "- Always renew a session through `refresh`.\n";

function imported(files: Files, { accept = true } = {}) {
  const box = wiredShop(files);
  box.cmap("reconcile", "--write-inbox");
  if (accept) box.cmap("inbox", "accept", "--all", "--reviewer", "tester");
  return box;
}

let sessions = 0;
const fresh = (box: Sandbox, host = "claude") => agent(box, host, "assist", { session_id: `s${++sessions}` });
const opening = (box: Sandbox, host?: string) => fresh(box, host).told("SessionStart", { source: "startup" }) ?? "";
const onPrompt = (box: Sandbox, host?: string) =>
  fresh(box, host).told("UserPromptSubmit", { prompt: "Fix the login redirect in src/auth/session.ts" }) ?? "";
const onFile = (box: Sandbox, host?: string) =>
  fresh(box, host).told("PreToolUse", tool("Bash", { command: "cat src/auth/session.ts" })) ?? "";

test("the opening leaves out a rule for as long as the host loads a file that says it", () => {
  const box = imported({ "AGENTS.md": RULES });
  expect(opening(box)).not.toContain(RULE);
  expect(opening(box, "gemini")).toContain(RULE);
  expect(opening(box, "generic")).toContain(RULE);
  expect(box.cmap("hooks", "test", "--event", "SessionStart", "--host", "generic")).toContain(RULE);
  expect(box.cmap("brief", "anything")).toContain(RULE);

  box.write({ "CLAUDE.md": "Be brief. `@AGENTS.md`\n" });
  expect(opening(box)).toContain(RULE);
  expect(opening(box, "codex")).not.toContain(RULE);
  box.write({ "CLAUDE.md": "@docs/all.md\n", "docs/all.md": "@../AGENTS.md\n" });
  expect(opening(box)).not.toContain(RULE);
  fs.rmSync(box.path("CLAUDE.md"));
  fs.symlinkSync("AGENTS.md", box.path("CLAUDE.md"));
  expect(opening(box)).not.toContain(RULE);

  box.write({ "AGENTS.md": `${"word ".repeat(7000)}\n\n${RULES}` });
  expect(opening(box, "codex")).toContain(RULE);
  box.write({ "AGENTS.md": RULES.replace("Log", "Print") });
  expect(opening(box)).toContain(RULE);
});

test("an opening that comes after a compaction leaves it out too", () => {
  const box = imported({ "AGENTS.md": RULES });
  box.cmap("checkpoint", "write", "--task", "Rename the socks", "--next", "Ask");
  const { told } = fresh(box, "cursor");
  told("preCompact");
  const late = told("beforeSubmitPrompt", { prompt: "go on" });
  expect(late).toContain("Rename the socks");
  expect(late).not.toContain(RULE);
});

test.each([true, false])("a folder's rule is told only where the host would miss it (accepted: %s)", (accept) => {
  const box = imported({ "src/auth/AGENTS.md": NESTED }, { accept });
  for (const told of [onPrompt, onFile]) {
    expect(told(box, "codex")).toContain("Always renew");
    expect(told(box)).not.toContain("Always renew");
  }
});

test("a rule in doubt is told though the host loads it", () => {
  const box = imported({ "src/auth/CLAUDE.md": NESTED });
  box.write({ "src/auth/session.ts": "export const other = 1;\n", "src/auth/session.test.ts": "" });
  box.write({ "src/billing/invoice.ts": "export const invoice = 1;\n" });
  box.run(["verify", "--drift"]);
  expect(onFile(box)).toContain("Always renew");
});

test("Cursor is told the rules that it would load only on request", () => {
  const box = imported({
    ".cursor/rules/all.mdc": "---\nalwaysApply: true\n---\n- Never log tokens\n",
    ".cursor/rules/some.mdc": "---\ndescription: Use when pricing\nglobs:\nalwaysApply: false\n---\n- Never round\n",
  });
  const told = fresh(box, "cursor").told("sessionStart");
  expect(told).toContain("Never round");
  expect(told).not.toContain("Never log");
});

test("steps and table rows are still found in the file that they came from", () => {
  const rules = "## Adding a page\n\n1. Write it\n2. Link it\n\n| Rule | Why |\n| - | - |\n| Never round. | Drift |\n";
  const box = imported({ "CLAUDE.md": rules });
  expect(opening(box, "codex").match(/Link it|Never round/g)).toHaveLength(2);
  expect(opening(box)).not.toMatch(/Link it|Never round/);
});
