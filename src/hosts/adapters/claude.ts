import { importsIn } from "../../platform/rule-imports.js";
import { stdioEntry, type HookAdapter } from "../adapter.js";
import { eitherShellLine } from "../command-lines.js";
import { groupEntry, standardEvents, withPermission } from "../hooks/protocol.js";

const WRITERS = "Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell";

export const claude: HookAdapter = {
  title: "Claude Code",
  rules: {
    path: "CLAUDE.md",
    hides: {
      path: "AGENTS.md",
      importLine: "@AGENTS.md",
      isImportedBy: (text) => importsIn(text, "CLAUDE.md").includes("AGENTS.md"),
    },
    // Last: the block may be in AGENTS.md by then, and a new CLAUDE.md would draw other hosts' fallback to it.
    order: 1,
  },
  loading: {
    files(folder) {
      const own = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"].filter(
        (name) => folder.read(name) !== undefined,
      );
      const topics = folder.list(".claude/rules").filter((name) => name.endsWith(".md"));
      return [...(own.length > 0 ? own : ["AGENTS.md"]), ...topics];
    },
    importHops: 4,
  },
  scopedRules: {
    folder: ".claude/rules",
    extension: ".md",
    frontMatter: (globs) => (globs.length > 0 ? ["paths:", ...globs.map((glob) => `  - "${glob}"`)] : []),
  },
  skill: ".claude/skills/cmap",
  mcp: { path: ".mcp.json", key: "mcpServers", entry: stdioEntry },
  rootVariable: "CLAUDE_PROJECT_DIR",
  hooks: {
    settings: ".claude/settings.json",
    lines: (args) => ({ command: eitherShellLine(args) }),
    entry: groupEntry,
    offSwitch: { key: ["disableAllHooks"], value: true },
    hasTemplates: true,
    renderedFile: "claude.settings.generated.json",
    subscriptions: [
      ...standardEvents({ matcher: `Read|Grep|${WRITERS}`, asks: true }, WRITERS),
      { name: "PostToolUseFailure", event: "PostToolUse", matcher: "Bash|PowerShell" },
    ],
    restarts: true,
    encode: (name, reply) => ({
      // The older form of a denial, which cmap 0.2 gave and Claude Code still takes.
      ...(reply.verdict?.decision === "deny" && { decision: "block", reason: reply.verdict.reason }),
      ...withPermission(name, reply),
    }),
  },
  dialect: {
    tools: {
      shell: ["Bash"],
      powerShell: ["PowerShell"],
      write: ["Edit", "Write", "MultiEdit", "NotebookEdit"],
      read: ["Read"],
      search: ["Grep"],
    },
    keys: {
      session: ["session_id"],
      cwd: ["cwd"],
      prompt: ["prompt", "user_prompt"],
      paths: ["file_path", "notebook_path", "path"],
      command: ["command"],
      pattern: ["pattern"],
    },
  },
};
