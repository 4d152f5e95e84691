import type { CommandSpec } from "../command.js";

export const HEALTH_COMMANDS: CommandSpec[] = [
  {
    usage: "verify",
    summary: "Check that the memory is whole and still true",
    group: "check",
    example: "cmap verify --ci --format markdown",
    formats: ["markdown"],
    options: [
      { flags: "--changed", help: "warn about changed files that no module owns" },
      { flags: "--changed-files <files>", help: "the same for these files, between commas", list: "csv" },
      { flags: "--coverage", help: "report the share of source files that have an owner" },
      { flags: "--policy", help: "check policy.yml (always done)" },
      { flags: "--ci", help: "list the clean checks too, for a build log" },
    ],
    load: async () => (await import("../verify.js")).verifyCommand,
  },
];
