import type { CommandSpec, OptionSpec } from "../command.js";

const LIMIT: OptionSpec = { flags: "--limit <n>", help: "the most rows in a list; 0 for all", integer: [0] };
const KIND: OptionSpec = { flags: "--kind <kind>", help: "only this kind: function, class, method, type, variable, …" };
const IN: OptionSpec = { flags: "--in <file>", help: "the file, or file:line, that declares the symbol" };

export const CODE_COMMANDS: CommandSpec[] = [
  { usage: "code", summary: "Ask the code itself: symbols, callers, imports, tests", group: "ask" },
  {
    usage: "code find <name>",
    summary: "Find where a name is declared; a|b finds either",
    example: "cmap code find Session.refresh",
    options: [KIND, { flags: "--exact", help: "the whole name, in the same letter case" }, LIMIT],
    load: async () => (await import("../code/find.js")).findCommand,
  },
  {
    usage: "code relates <file>",
    summary: "Show what a file exports and imports, and what depends on it",
    example: "cmap code relates src/auth/session.ts",
    options: [LIMIT],
    load: async () => (await import("../code/files.js")).relatesCommand,
  },
  {
    usage: "code affected [targets...]",
    summary: "List the tests that reach some files or symbols, and the command that runs them",
    example: "cmap code affected --changed",
    options: [{ flags: "--changed", help: "add the files that git sees as changed" }, IN, LIMIT],
    load: async () => (await import("../code/files.js")).affectedCommand,
  },
  {
    usage: "code status",
    summary: "Refresh the index, and show unresolved imports and files that did not parse",
    example: "cmap code status",
    options: [LIMIT],
    load: async () => (await import("../code/files.js")).statusCommand,
  },
];
