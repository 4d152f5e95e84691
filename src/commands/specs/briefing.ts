import type { CommandSpec, OptionSpec } from "../command.js";

function maxContext(fallback: number): OptionSpec {
  return {
    flags: "--max-context <n>",
    help: "the most modules to take in, related ones included",
    integer: [1, 20],
    default: fallback,
  };
}

export const BRIEFING_COMMANDS: CommandSpec[] = [
  {
    usage: "route <task...>",
    summary: "Rank the modules that a task is about (- reads the task from stdin)",
    group: "ask",
    example: 'cmap route "login fails after a password reset"',
    options: [
      maxContext(6),
      { flags: "--graph", help: "also take in modules that point at a match, and show the relations" },
      { flags: "--record-usage", help: "count this route under generated/" },
    ],
    load: async () => (await import("../route.js")).routeCommand,
  },
];
