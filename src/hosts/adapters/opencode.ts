import { SHARED_SKILL, type ExtensionAdapter } from "../adapter.js";

const WRITERS = "edit|multiedit|write|apply_patch|bash";

export const opencode: ExtensionAdapter = {
  title: "OpenCode",
  rules: { path: "AGENTS.md", fallback: "CLAUDE.md" },
  // It reads CLAUDE.md only where no folder on the way has an AGENTS.md, so that one is not counted on.
  loading: { files: (folder) => (folder.holdsAgent ? ["AGENTS.md"] : []) },
  skill: SHARED_SKILL,
  mcp: {
    path: "opencode.json",
    preferredPath: "opencode.jsonc",
    key: "mcp",
    entry: (command) => ({ type: "local", command }),
  },
  extension: {
    path: ".opencode/plugins/cmap.js",
    subscriptions: [
      { name: "session.created", event: "SessionStart" },
      { name: "subagent.created", event: "SubagentStart", informs: true },
      { name: "chat.message", event: "UserPromptSubmit", informs: true },
      { name: "tool.execute.before", event: "PreToolUse", matcher: WRITERS },
      { name: "tool.execute.after", event: "PostToolUse", matcher: `read|grep|${WRITERS}`, informs: true },
      { name: "session.compacted", event: "PreCompact" },
      { name: "session.idle", event: "Stop" },
    ],
    restarts: false,
    encode: (_, reply) => reply,
  },
  dialect: { tools: {}, keys: { command: ["patch_text"] } },
};
