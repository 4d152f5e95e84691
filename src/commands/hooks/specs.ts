import { HOOK_HOSTS } from "../../hosts/adapters/index.js";
import { HOOK_MODES, HOOK_PROFILES } from "../../hosts/names.js";
import { DRY_RUN, type Specs } from "../command.js";

const MODE = {
  flags: "--mode <mode>",
  help: "observe only logs, assist gives facts, and strict also blocks changes to reviewed files",
  choices: HOOK_MODES,
  default: "assist",
} as const;
const PROFILE = {
  flags: "--profile <name>",
  help: "what it does, as with install --hooks",
  choices: HOOK_PROFILES,
  default: "reminder",
} as const;
const DIALECT = {
  flags: "--host <host>",
  help: "the host whose protocol to use",
  choices: [...HOOK_HOSTS, "generic"],
} as const;

export const HOOK_COMMANDS = [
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
    load: async () => (await import("./hooks.js")).ingestCommand,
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
      { flags: "--session <id>", help: "continue this session (default: a new one)" },
    ],
    load: async () => (await import("./hooks.js")).testCommand,
  },
  {
    usage: "hooks session-start",
    summary: "Print a session's opening as text, for a host that you set up by hand",
    example: "cmap hooks session-start --profile assist",
    options: [PROFILE],
    load: async () => (await import("./by-hand.js")).sessionStartCommand,
  },
  {
    usage: "hooks stop",
    summary: "End a session by hand: name the changed modules, and in assist record evidence",
    example: 'cmap hooks stop --profile assist --changed src/cart/total.ts --summary "Rounding fixed"',
    options: [
      PROFILE,
      { flags: "--changed <files>", help: "the changed files, separated by commas (default: from git)", list: "csv" },
      { flags: "--summary <text>", help: "what was done" },
    ],
    load: async () => (await import("./by-hand.js")).stopCommand,
  },
  {
    usage: "hooks warm",
    summary: "Refresh the code index at low priority, as hooks do in the background",
    load: async () => (await import("./warm.js")).warmCommand,
  },
] as const satisfies Specs;
