import { DRY_RUN, type Specs } from "../command.js";

const MODULES = { flags: "--module <ids>", help: "these modules, between commas", list: "csv" } as const;

export const FRESHNESS_COMMANDS = [
  { usage: "freshness", summary: "Review docs against the code, and record it", group: "check" },
  {
    usage: "freshness mark-reviewed",
    summary: "Record that a doc is right about the code as it is now",
    example: 'cmap freshness mark-reviewed --module auth --evidence "Read against the new session store"',
    options: [
      MODULES,
      { flags: "--project", help: "the facts and decisions of the whole project" },
      { flags: "--all", help: "every module, and the whole project" },
      { flags: "--reviewer <name>", help: "who reviewed it (default: git's user)" },
      { flags: "--evidence <text>", help: "what was checked" },
      DRY_RUN,
    ],
    load: async () => (await import("./freshness.js")).markCommand,
  },
  {
    usage: "freshness review",
    summary: "Print what to read before marking a module reviewed",
    example: "cmap freshness review --module auth",
    options: [
      MODULES,
      { flags: "--all", help: "every module, even those that are current" },
      { flags: "--out <file>", help: "write the sheet to this file" },
    ],
    load: async () => (await import("./freshness.js")).reviewCommand,
  },
  {
    usage: "freshness snapshot",
    summary: "Note each module's files in .context/generated/freshness.json",
    options: [DRY_RUN],
    load: async () => (await import("./freshness.js")).snapshotCommand,
  },
  {
    usage: "freshness diff",
    summary: "List the files that differ from the snapshot",
    load: async () => (await import("./freshness.js")).diffCommand,
  },
] as const satisfies Specs;
