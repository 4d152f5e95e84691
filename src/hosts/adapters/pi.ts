import { SHARED_SKILL, type ExtensionAdapter } from "../adapter.js";

const WRITERS = "edit|write|bash|powershell";

export const pi: ExtensionAdapter = {
  title: "Pi",
  rules: { path: "AGENTS.md", fallback: "CLAUDE.md" },
  loading: { files: (folder) => (folder.holdsAgent ? [folder.read("AGENTS.md") ? "AGENTS.md" : "CLAUDE.md"] : []) },
  skill: SHARED_SKILL,
  extension: {
    path: ".pi/extensions/cmap.js",
    hasTools: true,
    approval: "Pi 1.x loads the extension once you trust the project.",
    subscriptions: [
      { name: "session_start", event: "SessionStart" },
      { name: "before_agent_start", event: "UserPromptSubmit", informs: true },
      { name: "tool_call", event: "PreToolUse", matcher: WRITERS, asks: true },
      { name: "tool_result", event: "PostToolUse", matcher: `read|grep|${WRITERS}`, informs: true },
      { name: "session_compact", event: "PreCompact" },
      { name: "agent_end", event: "Stop" },
    ],
    restarts: false,
    encode: (_, reply) => reply,
  },
};
