import { SHARED_SKILL, stdioEntry, type HookAdapter } from "../adapter.js";
import { eitherShellLine } from "../command-lines.js";
import { groupEntry, TIMEOUT_SECONDS, withContext } from "../hooks/protocol.js";

export const gemini: HookAdapter = {
  title: "Gemini CLI",
  rules: { path: "GEMINI.md" },
  loading: {
    files(folder) {
      const named = /"fileName"\s*:\s*(\[[^\]]*\]|"[^"]*")/.exec(folder.read(".gemini/settings.json") ?? "")?.[1];
      return named ? (named.match(/[^",[\]\s]+/g) ?? []) : ["GEMINI.md"];
    },
    importHops: 5,
  },
  skill: SHARED_SKILL,
  mcp: { path: ".gemini/settings.json", key: "mcpServers", entry: stdioEntry },
  expand: (text, env) =>
    text.replace(/\$(\w+)|\$\{(\w+)\}/g, (all, bare?: string, braced?: string) => env[bare ?? braced ?? ""] ?? all),
  hooks: {
    settings: ".gemini/settings.json",
    lines: (args) => ({ command: eitherShellLine(args) }),
    entry: (lines, matcher) => groupEntry(lines, matcher, { name: "cmap", timeout: TIMEOUT_SECONDS * 1000 }),
    offSwitch: { key: ["hooksConfig", "enabled"], value: false },
    subscriptions: [
      { name: "SessionStart", event: "SessionStart", informs: true },
      { name: "BeforeAgent", event: "UserPromptSubmit", informs: true },
      { name: "BeforeTool", event: "PreToolUse", asks: true, matcher: "^(write_file|replace|run_shell_command)$" },
      {
        name: "AfterTool",
        event: "PostToolUse",
        informs: true,
        matcher: "^(read_file|read_many_files|grep_search|write_file|replace|run_shell_command)$",
      },
      // With the trigger "auto" it fires on every turn, before Gemini has looked whether to compress.
      { name: "PreCompress", event: "PreCompact", matcher: "manual" },
      { name: "AfterAgent", event: "Stop" },
    ],
    restarts: false,
    encode(name, reply) {
      const { verdict } = reply;
      if (!verdict) return withContext(name, reply);
      return verdict.decision === "ask" ? { ...verdict, systemMessage: verdict.reason } : verdict;
    },
  },
  dialect: {
    tools: {
      shell: ["run_shell_command"],
      write: ["write_file", "replace"],
      read: ["read_file", "read_many_files"],
      search: ["grep_search", "search_file_content"],
    },
    keys: { paths: ["absolute_path", "include", "paths"], folder: ["dir_path"] },
    beforePrompt: /^(?:\s*<hook_context>[^]*?<\/hook_context>)+\s*/,
  },
};
