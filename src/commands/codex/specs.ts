import type { Specs } from "../command.js";

const VERBOSE = { flags: "--verbose", help: "leave nothing out" } as const;

export const CODEX_COMMANDS = [
  { usage: "codex", summary: "Start, finish, guard and hand off a task without hooks", group: "hosts" },
  {
    usage: "codex start <task...>",
    summary: "Print the brief for a task, and save it or a pack if asked",
    example: 'cmap codex start "Refunds round the wrong way" --write-brief',
    options: [
      { flags: "--write-brief", help: "write .context/out/brief.md" },
      { flags: "--write-pack", help: "write .context/out/pack.md" },
    ],
    load: async () => (await import("./codex.js")).startCommand,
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
    load: async () => (await import("./codex.js")).finishCommand,
  },
  {
    usage: "codex guard",
    summary: "Check structure, staleness, freshness and the inbox before a handoff",
    example: "cmap codex guard --changed",
    options: [{ flags: "--changed", help: "warn about changed files that no module owns" }, VERBOSE],
    load: async () => (await import("./codex.js")).guardCommand,
  },
  {
    usage: "codex handoff",
    summary: "Write a handoff that a new session can continue from",
    load: async () => (await import("./codex.js")).handoffCommand,
  },
] as const satisfies Specs;
