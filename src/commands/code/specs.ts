import type { Specs } from "../command.js";

const LIMIT = { flags: "--limit <n>", help: "the most rows in a list; 0 for all", integer: [0] } as const;
const KIND = { flags: "--kind <kind>", help: "only this kind: function, class, method, type, variable, …" } as const;
const IN = { flags: "--in <file>", help: "the file, or file:line, that declares the symbol" } as const;
const DEPTH = { flags: "--depth <n>", help: "how many calls away; 0 for no limit", integer: [0], default: 1 } as const;
const FOCUS = { flags: "--focus <file>", help: "centre on this file; can be repeated", list: "repeat" } as const;

export const CODE_COMMANDS = [
  { usage: "code", summary: "Query the code: symbols, callers, imports, tests", group: "ask" },
  {
    usage: "code find <name>",
    summary: "Find where a name is declared; a|b finds either",
    example: "cmap code find Session.refresh",
    options: [KIND, { flags: "--exact", help: "the whole name, in the same letter case" }, LIMIT],
    load: async () => (await import("./find.js")).findCommand,
  },
  {
    usage: "code search <words...>",
    summary: "Rank symbols, Markdown headings and endpoints by their words",
    example: "cmap code search refresh expired token",
    options: [KIND, LIMIT],
    load: async () => (await import("./explore.js")).searchCommand,
  },
  {
    usage: "code any <query...>",
    summary: "Look up a file, else a symbol, else a feature, else text in any file",
    example: "cmap code any session.ts",
    options: [LIMIT],
    load: async () => (await import("./explore.js")).anyCommand,
  },
  {
    usage: "code outline <file>",
    summary: "List a source file's declarations, or a Markdown file's headings",
    example: "cmap code outline src/auth/session.ts",
    options: [LIMIT],
    load: async () => (await import("./explore.js")).outlineCommand,
  },
  {
    usage: "code relates <file>",
    summary: "Show what a file exports and imports, and what depends on it",
    example: "cmap code relates src/auth/session.ts",
    options: [LIMIT],
    load: async () => (await import("./files.js")).relatesCommand,
  },
  {
    usage: "code affected [targets...]",
    summary: "List the tests that reach some files or symbols, and the command that runs them",
    example: "cmap code affected --changed",
    options: [{ flags: "--changed", help: "add the files that git sees as changed" }, IN, LIMIT],
    load: async () => (await import("./files.js")).affectedCommand,
  },
  {
    usage: "code callers <symbol>",
    summary: "List the calls of a function, method, class or component",
    example: "cmap code callers Session.refresh --depth 2",
    options: [DEPTH, IN, LIMIT],
    load: async () => (await import("./calls.js")).callersCommand,
  },
  {
    usage: "code calls <symbol>",
    summary: "List what a symbol calls within the project",
    example: "cmap code calls login",
    options: [DEPTH, IN, LIMIT],
    load: async () => (await import("./calls.js")).callsCommand,
  },
  {
    usage: "code path <from> <to>",
    summary: "Find a shortest chain of calls; file:name picks among equal names",
    example: "cmap code path login Session.refresh",
    options: [LIMIT],
    load: async () => (await import("./calls.js")).pathCommand,
  },
  {
    usage: "code impact <target>",
    summary: "Show all that a change to a symbol or file can reach: callers, files, tests, modules",
    example: "cmap code impact Session.refresh",
    options: [IN, LIMIT],
    load: async () => (await import("./calls.js")).impactCommand,
  },
  {
    usage: "code map",
    summary: "Print the most central declarations, file by file, within a token budget",
    example: "cmap code map --tokens 500 --focus src/auth/session.ts",
    options: [{ flags: "--tokens <n>", help: "the budget", integer: [20], default: 1000 }, FOCUS, LIMIT],
    load: async () => (await import("./explore.js")).mapCommand,
  },
  {
    usage: "code hubs",
    summary: "Rank files by PageRank over their imports",
    example: "cmap code hubs --limit 10",
    options: [LIMIT],
    load: async () => (await import("./explore.js")).hubsCommand,
  },
  {
    usage: "code symbols",
    summary: "Rank declarations by how much of the code depends on them",
    example: "cmap code symbols --limit 10",
    options: [LIMIT],
    load: async () => (await import("./explore.js")).symbolsCommand,
  },
  {
    usage: "code routes [url]",
    summary: "List Next.js, Express and Hono routes, or those that serve a URL",
    example: "cmap code routes /api/users/42",
    options: [LIMIT],
    load: async () => (await import("./explore.js")).routesCommand,
  },
  {
    usage: "code features [name]",
    summary: "Group routes and their files by the first word of the URL",
    example: "cmap code features checkout",
    options: [LIMIT],
    load: async () => (await import("./explore.js")).featuresCommand,
  },
  {
    usage: "code export",
    summary: "Print the import graph as JSON, Mermaid or DOT",
    example: "cmap code export --format mermaid --focus src/auth/session.ts",
    options: [FOCUS, LIMIT],
    formats: ["mermaid", "dot"],
    load: async () => (await import("./explore.js")).exportCommand,
  },
  {
    usage: "code status",
    summary: "Refresh the index, and show unresolved imports and files that did not parse",
    options: [LIMIT],
    load: async () => (await import("./files.js")).statusCommand,
  },
  {
    usage: "code locate <task...>",
    summary: "Rank the files that a task is likely to change, in any language; - reads it from stdin",
    example: 'cmap code locate "session expires too early"',
    options: [{ flags: "--limit <n>", help: "the most files; 0 for all", integer: [0], default: 10 }],
    load: async () => (await import("./locate.js")).locateCommand,
  },
] as const satisfies Specs;
