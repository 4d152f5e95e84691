import { SHARED_SKILL, stdioEntry, type HookAdapter } from "../adapter.js";
import { shLine, windowsLine } from "../command-lines.js";
import { groupEntry, standardEvents, withPermission } from "../hooks/protocol.js";

const OVERRIDE = "AGENTS.override.md";
/** Codex reads no more of its rules files than this. */
const RULES_BYTES = 32 * 1024;

export const codex: HookAdapter = {
  title: "Codex",
  rules: {
    path: "AGENTS.md",
    // First, so that hosts with a fallback find AGENTS.md.
    order: -1,
    whyUnread(draft, text) {
      if (draft.exists(OVERRIDE) && !draft.read(OVERRIDE)?.includes("cmap")) {
        const fix = "Paste in the output of: cmap install --mode print";
        return { path: OVERRIDE, message: "Codex reads this file in place of AGENTS.md.", fix };
      }
      if (Buffer.byteLength(text) <= RULES_BYTES) return undefined;
      return { message: "Codex stops reading at 32 KiB, before the cmap block ends.", fix: "Move the block up." };
    },
  },
  loading: {
    files: (folder) => (folder.holdsAgent ? [folder.read(OVERRIDE) ? OVERRIDE : "AGENTS.md"] : []),
    bytes: RULES_BYTES,
  },
  skill: SHARED_SKILL,
  mcp: { path: ".codex/config.toml", key: "mcp_servers", entry: stdioEntry },
  hooks: {
    settings: ".codex/hooks.json",
    // On Windows it uses the session's shell, or else cmd.
    lines: (args) => ({ command: shLine(args), commandWindows: windowsLine(args) }),
    entry: groupEntry,
    hasTemplates: true,
    approval: "Codex runs the hooks once you trust the project and approve them under /hooks.",
    subscriptions: standardEvents({ matcher: "Bash|apply_patch" }, "Bash|apply_patch"),
    restarts: true,
    encode: withPermission,
  },
  dialect: {
    tools: { shell: ["shell", "shell_command", "local_shell", "exec_command"], write: ["apply_patch"] },
    keys: { command: ["cmd", "patch", "input"], folder: ["workdir"] },
  },
};
