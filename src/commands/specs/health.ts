import { DRY_RUN, type CommandSpec, type OptionSpec } from "../command.js";

const FORMATS = ["markdown", "github", "sarif"];

const GATE: OptionSpec[] = [
  { flags: "--strict", help: "fail on a changed fact too, not only on a broken one" },
  { flags: "--base <ref>", help: "report only what this branch caused since it left the ref" },
  { flags: "--ci", help: "list the clean checks too, for a build log" },
];

const MODULES: OptionSpec = { flags: "--module <ids>", help: "these modules, between commas", list: "csv" };

export const HEALTH_COMMANDS: CommandSpec[] = [
  {
    usage: "verify",
    summary: "Check that the memory is whole and still true",
    group: "check",
    example: "cmap verify --drift --format markdown",
    formats: FORMATS,
    options: [
      { flags: "--drift", help: "compare the docs with the code: which facts are broken or changed" },
      { flags: "--stale", help: "warn about code that changed since its doc did, and about waiting candidates" },
      { flags: "--freshness", help: "warn about code, evidence and candidates newer than a review or the snapshot" },
      { flags: "--changed", help: "warn about changed files that no module owns" },
      { flags: "--changed-files <files>", help: "the same for these files, between commas", list: "csv" },
      { flags: "--coverage", help: "report the share of source files that have an owner" },
      { flags: "--policy", help: "check policy.yml (always done)" },
      ...GATE,
    ],
    load: async () => (await import("../verify.js")).verifyCommand,
  },
  {
    usage: "drift",
    summary: "Say which facts the code has broken or changed (verify --drift)",
    group: "check",
    example: "cmap drift --base origin/main",
    formats: FORMATS,
    options: GATE,
    load: async () => (await import("../verify.js")).driftCommand,
  },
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
    load: async () => (await import("../freshness.js")).markCommand,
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
    load: async () => (await import("../freshness.js")).reviewCommand,
  },
  {
    usage: "freshness snapshot",
    summary: "Note each module's files in .context/generated/freshness.json",
    example: "cmap freshness snapshot",
    options: [DRY_RUN],
    load: async () => (await import("../freshness.js")).snapshotCommand,
  },
  {
    usage: "freshness diff",
    summary: "List the files that differ from the snapshot",
    example: "cmap freshness diff",
    load: async () => (await import("../freshness.js")).diffCommand,
  },
];
