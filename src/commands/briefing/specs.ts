import type { Specs } from "../command.js";

const MAX_CONTEXT = {
  flags: "--max-context <n>",
  help: "the most modules to include, related ones included",
  integer: [1, 20],
  default: 6,
} as const;
const OUT = { flags: "--out <file>", help: "write the text to this file" } as const;
const NAME = { flags: "--name <name>", help: "show this named checkpoint" } as const;

export const BRIEFING_COMMANDS = [
  {
    usage: "brief <task...>",
    summary: "Show the facts, files and commits that matter for a task (- reads it from stdin)",
    group: "daily",
    example: 'cmap brief "login fails after a password reset"',
    formats: ["markdown"],
    options: [
      MAX_CONTEXT,
      { flags: "--budget <tokens>", help: "cut the brief to this many tokens", integer: [1] },
      { flags: "--no-evidence", help: "leave out the likely files and precedents, which nobody has reviewed" },
      NAME,
      OUT,
      { flags: "--obsidian", help: "link each module's Obsidian note" },
      { flags: "--vault-name <name>", help: "the vault for those links", default: "corpus" },
    ],
    load: async () => (await import("./brief.js")).briefCommand,
  },
  {
    usage: "why <files...>",
    summary: "Show who owns a file, and its constraints, traps and decisions",
    group: "daily",
    example: "cmap why src/auth/session.ts",
    options: [{ flags: "--budget <tokens>", help: "cut the text to this many tokens", integer: [1] }],
    load: async () => (await import("./lookup.js")).whyCommand,
  },
  {
    usage: "route <task...>",
    summary: "Rank the modules that a task is about (- reads the task from stdin)",
    group: "ask",
    example: 'cmap route "login fails after a password reset"',
    options: [
      MAX_CONTEXT,
      { flags: "--graph", help: "also include modules that point at a match, and show the relations" },
      { flags: "--write-alias-candidate", help: "if nothing matches well, ask in the inbox for an alias" },
      { flags: "--record-usage", help: "count this route in the usage statistics under .context/generated/" },
    ],
    load: async () => (await import("./route.js")).routeCommand,
  },
  {
    usage: "pack <task...>",
    summary: "Gather the routed modules' docs within a token budget",
    group: "ask",
    example: 'cmap pack "login fails after a password reset" --budget 1200',
    formats: ["markdown"],
    options: [
      { flags: "--budget <tokens>", help: "cut the text to this many o200k tokens", integer: [1], default: 4000 },
      { ...MAX_CONTEXT, default: 8 },
      NAME,
      OUT,
    ],
    load: async () => (await import("./brief.js")).packCommand,
  },
  {
    usage: "search <words...>",
    summary: "Search all of .context/, each result marked with its trust level",
    group: "ask",
    example: "cmap search session expiry",
    options: [{ flags: "--limit <n>", help: "show at most this many results; 0 shows all", integer: [0], default: 10 }],
    load: async () => (await import("./lookup.js")).searchCommand,
  },
] as const satisfies Specs;
