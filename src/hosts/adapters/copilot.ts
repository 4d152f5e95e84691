import { SHARED_SKILL, stdioEntry, type HookAdapter } from "../adapter.js";
import { powerShellLine, shLine } from "../command-lines.js";
import { standardEvents, TIMEOUT_SECONDS, withPermission } from "../hooks/protocol.js";

const RULES = ".github/copilot-instructions.md";
// Under an event's name in PascalCase, the CLI sends the name with the payload, and calls its tools as Claude Code does.
const WRITERS = "Edit|Write|Bash|PowerShell";

export const copilot: HookAdapter = {
  title: "Copilot",
  rules: { path: RULES },
  scopedRules: {
    folder: ".github/instructions",
    extension: ".instructions.md",
    frontMatter: (globs) => [`applyTo: "${globs.join(",") || "**"}"`],
  },
  loading: { files: (folder) => (folder.holdsAgent ? [RULES, "AGENTS.md"] : []) },
  skill: SHARED_SKILL,
  mcp: [
    { path: ".vscode/mcp.json", key: "servers", entry: (command) => ({ type: "stdio", ...stdioEntry(command) }) },
    // The CLI also reads .github/mcp.json, but not where this file exists.
    { path: ".mcp.json", key: "mcpServers", entry: stdioEntry },
  ],
  hooks: {
    settings: ".github/hooks/cmap.json",
    preamble: { version: 1 },
    lines: (args) => ({ bash: shLine(args), powershell: powerShellLine(args) }),
    entry: (lines, matcher) => ({ type: "command", matcher, ...lines, timeoutSec: TIMEOUT_SECONDS }),
    offSwitch: { key: ["disableAllHooks"], value: true },
    approval: "Copilot CLI runs the hooks once you trust the folder.",
    inSubfolder: "Copilot CLI reads hooks only at the repository's root, so it will not run those of a subfolder.",
    signature: "timestamp",
    // What SubagentStart says is put into the subagent's prompt, which would then be routed on it.
    subscriptions: standardEvents({ matcher: `Read|Grep|${WRITERS}`, asks: true }, WRITERS).filter(
      ({ event }) => event !== "SubagentStart",
    ),
    restarts: false,
    // The CLI reads the top level, and VS Code the nested form.
    encode: (name, reply) => ({
      additionalContext: reply.context,
      permissionDecision: reply.verdict?.decision,
      permissionDecisionReason: reply.verdict?.reason,
      ...withPermission(name, reply),
    }),
  },
  dialect: {
    tools: {
      shell: ["run_in_terminal"],
      write: ["create", "replace_string_in_file", "insert_edit_into_file"],
      read: ["view"],
      search: ["rg"],
    },
  },
};
