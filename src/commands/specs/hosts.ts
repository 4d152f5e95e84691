import { HOOK_HOSTS, HOOK_MODES, HOOK_PROFILES, HOSTS } from "../../hosts/names.js";
import { DRY_RUN, type CommandSpec, type OptionSpec } from "../command.js";

const ANY_HOST = ["both", ...HOSTS];
const MODE: OptionSpec = { flags: "--mode <mode>", help: "how far hooks go", choices: HOOK_MODES, default: "assist" };
const PROFILE: OptionSpec = {
  flags: "--profile <name>",
  help: "how far it goes",
  choices: HOOK_PROFILES,
  default: "reminder",
};
const DIALECT: OptionSpec = { flags: "--host <host>", help: "whose protocol", choices: [...HOOK_HOSTS, "generic"] };

const WIRING: OptionSpec[] = [
  {
    flags: "--host <hosts>",
    help: "between commas; by default both, which is claude and codex",
    choices: ANY_HOST,
    list: "csv",
  },
  { flags: "--hooks [mode]", help: "add the hooks (assist, unless named)", choices: HOOK_PROFILES },
  { flags: "--mcp", help: "add the MCP server" },
  { flags: "--skill", help: "add the skill" },
  { flags: "--ci <service>", help: "add a workflow that verifies the memory", choices: ["github"] },
  { flags: "--force", help: "replace each rules file by cmap's block alone, after a backup" },
  { flags: "--backup", help: "first copy the files that will change to .context/backups/" },
  DRY_RUN,
];

const SETUP: CommandSpec[] = [
  {
    usage: "install",
    summary: "Wire cmap into an agent's host: rules, hooks, MCP server, skill",
    group: "hosts",
    example: "cmap install --host claude --hooks --mcp",
    options: [
      ...WIRING,
      { flags: "--mode <mode>", help: "print shows the rules block and writes nothing", choices: ["merge", "print"] },
    ],
    load: async () => (await import("../hosts/install.js")).installCommand,
  },
  {
    usage: "uninstall",
    summary: "Take out what install put in; the memory stays",
    group: "hosts",
    example: "cmap uninstall --host claude",
    options: [
      {
        flags: "--host <hosts>",
        help: "between commas; by default all, and the CI workflow",
        choices: ANY_HOST,
        list: "csv",
      },
      DRY_RUN,
    ],
    load: async () => (await import("../hosts/install.js")).uninstallCommand,
  },
  {
    usage: "bootstrap",
    summary: "Create .context/ and wire the hosts in one step",
    group: "setup",
    example: "cmap bootstrap --init --host both --skill",
    options: [{ flags: "--init", help: "create .context/ first" }, ...WIRING],
    load: async () => (await import("../hosts/install.js")).bootstrapCommand,
  },
  {
    usage: "mcp",
    summary: "Serve the memory and the code queries over MCP, on stdin and stdout",
    group: "hosts",
    example: "cmap mcp",
    load: async () => (await import("../hosts/mcp.js")).mcpCommand,
  },
  { usage: "skill", summary: "Export the skill that teaches an agent cmap", group: "hosts" },
  {
    usage: "skill export",
    summary: "Write the skill to .cmap/skills/cmap/, and to where the host finds it",
    example: "cmap skill export --host claude",
    options: [
      { flags: "--host <host>", help: "who will read it", choices: ["generic", ...ANY_HOST], default: "generic" },
      { flags: "--out <dir>", help: "write to this folder alone" },
      { flags: "--check", help: "write nothing, and fail if it is missing or out of date" },
      DRY_RUN,
    ],
    load: async () => (await import("../hosts/install.js")).skillExportCommand,
  },
  {
    usage: "doctor",
    summary: "Check the memory, the index and each host's wiring, and try each hook",
    group: "check",
    example: "cmap doctor",
    options: [{ flags: "--release", help: "check package.json too, and fail on any error" }],
    load: async () => (await import("../hosts/doctor.js")).doctorCommand,
  },
];

const HOOKS: CommandSpec[] = [
  { usage: "hooks", summary: "Write, run and try the hooks that hosts call", group: "hosts" },
  {
    usage: "hooks render",
    summary: "Write a host's hook settings, and nothing else",
    example: "cmap hooks render --host codex --mode assist",
    options: [
      { ...DIALECT, choices: HOOK_HOSTS, default: "codex" },
      MODE,
      { flags: "--out <file>", help: "merge them into this file" },
      DRY_RUN,
    ],
    load: async () => (await import("../hosts/install.js")).renderCommand,
  },
  {
    usage: "hooks ingest",
    summary: "Answer a host's event, given as JSON on stdin",
    example: "cmap hooks ingest --host codex --event UserPromptSubmit --mode assist < payload.json",
    options: [
      { ...DIALECT, default: "codex" },
      MODE,
      { flags: "--event <event>", help: "by default, the one that the payload names" },
      { flags: "--plugin", help: "stay silent where the project has cmap hooks of its own" },
    ],
    load: async () => (await import("../hosts/hooks.js")).ingestCommand,
  },
  {
    usage: "hooks test",
    summary: "Show what a hook says to an event; fails if it would block",
    example: "cmap hooks test --event PreToolUse --mode strict --tool Write --file .context/MAP.md",
    options: [
      { flags: "--event <event>", help: "such as SessionStart, UserPromptSubmit, PreToolUse or Stop", required: true },
      MODE,
      { ...DIALECT, default: "claude" },
      { flags: "--tool <name>", help: "such as Read, Edit, Bash or Grep" },
      { flags: "--file <path>", help: "the file that the tool names" },
      { flags: "--command <text>", help: "the shell command or patch" },
      { flags: "--pattern <text>", help: "what Grep looks for" },
      { flags: "--prompt <text>", help: "the user's prompt" },
      { flags: "--session <id>", help: "go on in this session (default: a new one)" },
    ],
    load: async () => (await import("../hosts/hooks.js")).testCommand,
  },
  {
    usage: "hooks session-start",
    summary: "Print a session's opening as text, for a host that is wired by hand",
    example: "cmap hooks session-start --profile assist",
    options: [PROFILE],
    load: async () => (await import("../hosts/hooks.js")).sessionStartCommand,
  },
  {
    usage: "hooks stop",
    summary: "End a session by hand: name the changed modules, and in assist record evidence",
    example: 'cmap hooks stop --profile assist --changed src/cart/total.ts --summary "Rounding fixed"',
    options: [
      PROFILE,
      { flags: "--changed <files>", help: "between commas (default: from git)", list: "csv" },
      { flags: "--summary <text>", help: "what was done" },
    ],
    load: async () => (await import("../hosts/hooks.js")).stopCommand,
  },
  {
    usage: "hooks warm",
    summary: "Refresh the code index at low priority, as hooks do in the background",
    example: "cmap hooks warm",
    load: async () => (await import("../hosts/warm.js")).warmCommand,
  },
];

const VERBOSE: OptionSpec = { flags: "--verbose", help: "leave nothing out" };

const CODEX: CommandSpec[] = [
  { usage: "codex", summary: "Start, finish, guard and hand off a task without hooks", group: "hosts" },
  {
    usage: "codex start <task...>",
    summary: "Print the brief for a task, and save it or a pack if asked",
    example: 'cmap codex start "Refunds round the wrong way" --write-brief',
    options: [
      { flags: "--write-brief", help: "write .context/out/brief.md" },
      { flags: "--write-pack", help: "write .context/out/pack.md" },
    ],
    load: async () => (await import("../hosts/codex.js")).startCommand,
  },
  {
    usage: "codex finish",
    summary: "Name what the change touched, write a patch request, and verify the memory",
    example: 'cmap codex finish --task "Fix refund rounding" --verified "npm test" --apply-routine',
    options: [
      { flags: "--task <text>", help: "what was done", required: true },
      { flags: "--verified <text>", help: "what has been checked, and how" },
      { flags: "--apply-routine", help: "apply the request's checkpoint and evidence at once" },
      { flags: "--max-files <n>", help: "the most files in a list", integer: [1], default: 8 },
      VERBOSE,
    ],
    load: async () => (await import("../hosts/codex.js")).finishCommand,
  },
  {
    usage: "codex guard",
    summary: "Check structure, staleness, freshness and the inbox before a handoff",
    example: "cmap codex guard --changed",
    options: [{ flags: "--changed", help: "warn about changed files that no module owns" }, VERBOSE],
    load: async () => (await import("../hosts/codex.js")).guardCommand,
  },
  {
    usage: "codex handoff",
    summary: "Write the page from which a new session can go on",
    example: "cmap codex handoff",
    load: async () => (await import("../hosts/codex.js")).handoffCommand,
  },
];

export const HOST_COMMANDS: CommandSpec[] = [...SETUP, ...HOOKS, ...CODEX];
