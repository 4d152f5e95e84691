import { SHARED_SKILL, stdioEntry, type HookAdapter } from "../adapter.js";
import { eitherShellLine } from "../command-lines.js";
import { TIMEOUT_SECONDS } from "../hooks/protocol.js";

const HEADER = "---\ndescription: How to use this project's reviewed memory\nalwaysApply: true\n---\n";

/** Any other rule comes only if the model or the user asks for it. */
const ATTACHED = /^(alwaysApply: *true|globs:( *["'[]*[\w*.{/]| *\n *- ))/m;

export const cursor: HookAdapter = {
  title: "Cursor",
  rules: {
    path: ".cursor/rules/cmap.mdc",
    header: (path) => (path.endsWith(".mdc") ? HEADER : ""),
  },
  loading: {
    files: (folder) => [
      "AGENTS.md",
      ".cursorrules",
      ...folder.list(".cursor/rules").filter((name) => name.endsWith(".mdc") && ATTACHED.test(folder.read(name) ?? "")),
    ],
  },
  scopedRules: {
    folder: ".cursor/rules",
    extension: ".mdc",
    // Cursor reads this line as it stands, and not as YAML.
    frontMatter: (globs) =>
      globs.length > 0 ? [`globs: ${globs.join(",")}`, "alwaysApply: false"] : ["alwaysApply: true"],
  },
  skill: SHARED_SKILL,
  mcp: { path: ".cursor/mcp.json", key: "mcpServers", entry: stdioEntry },
  hooks: {
    settings: ".cursor/hooks.json",
    preamble: { version: 1 },
    lines: (args) => ({ command: eitherShellLine(args) }),
    entry: (lines, matcher) => ({ ...lines, matcher, timeout: TIMEOUT_SECONDS }),
    signature: "cursor_version",
    subscriptions: [
      { name: "sessionStart", event: "SessionStart", informs: true },
      { name: "beforeSubmitPrompt", event: "UserPromptSubmit", informs: true },
      // Listed first, as it is the one that sees every read and search.
      { name: "postToolUse", event: "PostToolUse", informs: true, matcher: "Read|Grep|Write|Delete|Shell" },
      { name: "preToolUse", event: "PreToolUse", informs: true, matcher: "Write|Delete" },
      { name: "beforeShellExecution", event: "PreToolUse", asks: true },
      { name: "postToolUseFailure", event: "PostToolUse", matcher: "Shell" },
      { name: "preCompact", event: "PreCompact" },
      { name: "stop", event: "Stop" },
    ],
    restarts: false,
    // Cursor's stop can only start another turn, so a message for the user has nowhere to go.
    encode: (_, { context, verdict }) =>
      verdict
        ? { permission: verdict.decision, user_message: verdict.reason, agent_message: verdict.reason }
        : { additional_context: context },
  },
  dialect: {
    tools: { shell: ["Shell", "run_terminal_cmd"], write: ["Write", "Delete", "StrReplace"] },
    keys: {
      session: ["conversation_id"],
      cwd: ["workspace_roots"],
      paths: ["target_file"],
      pattern: ["query"],
      folder: ["working_directory", "cwd"],
    },
  },
};
