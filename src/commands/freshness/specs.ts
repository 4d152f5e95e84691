import { DRY_RUN, type Specs } from "../command.js";

export const MODULES = { flags: "--module <ids>", help: "these modules, between commas", list: "csv" } as const;

const MARK = {
  usage: "freshness mark-reviewed",
  summary: "Record that a doc is right about the code as it is now",
  example: 'cmap freshness mark-reviewed --module auth --evidence "Read against the new session store"',
  options: [
    MODULES,
    { flags: "--fact <ids>", help: "confirm only these facts, and leave their modules as they are", list: "csv" },
    { flags: "--project", help: "the facts and decisions of the whole project" },
    { flags: "--all", help: "every module, and the whole project" },
    { flags: "--reviewer <name>", help: "who reviewed it (default: git's user)" },
    { flags: "--evidence <text>", help: "what was checked" },
    DRY_RUN,
  ],
  load: async () => (await import("./freshness.js")).markCommand,
} as const;

const REVIEW = {
  usage: "freshness review",
  summary: "Print what to read before marking a module reviewed",
  example: "cmap freshness review --module auth",
  options: [
    MODULES,
    { flags: "--all", help: "every module, even those that are current" },
    { flags: "--out <file>", help: "write the sheet to this file" },
  ],
  load: async () => (await import("./freshness.js")).reviewCommand,
} as const;

const SNAPSHOT = {
  usage: "freshness snapshot",
  summary: "Note each module's files in .context/generated/freshness.json",
  options: [DRY_RUN],
  load: async () => (await import("./freshness.js")).snapshotCommand,
} as const;

export const FRESHNESS_COMMANDS = [
  { usage: "freshness", summary: "Review docs against the code, and record it", group: "check" },
  MARK,
  REVIEW,
  SNAPSHOT,
  {
    usage: "freshness diff",
    summary: "List the files that differ from the snapshot",
    load: async () => (await import("./freshness.js")).diffCommand,
  },
  // The names that late builds of cmap 0.2 have for these.
  {
    ...MARK,
    usage: "drift mark-reviewed",
    summary: "The same as freshness mark-reviewed",
    example: "cmap drift mark-reviewed --module auth",
  },
  {
    ...REVIEW,
    usage: "drift review",
    summary: "The same as freshness review",
    example: "cmap drift review --module auth",
  },
  { ...SNAPSHOT, usage: "drift snapshot", summary: "The same as freshness snapshot" },
  {
    usage: "drift migrate",
    summary: "Bring a snapshot of version 1 to version 2, and keep what it holds",
    options: [DRY_RUN],
    load: async () => (await import("./freshness.js")).migrateCommand,
  },
] as const satisfies Specs;
