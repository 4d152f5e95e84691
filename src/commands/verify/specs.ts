import type { Specs } from "../command.js";
import { MODULES } from "../freshness/specs.js";

const FORMATS = ["markdown", "github", "sarif"];

const GATE = [
  { flags: "--strict", help: "fail on a changed fact too, not only on a broken one" },
  { flags: "--base <ref>", help: "report only what this branch caused since it left the ref" },
  { flags: "--ci", help: "list the clean checks too, for a build log" },
] as const;

export const VERIFY_COMMANDS = [
  { usage: "policy", summary: "Show or check what an agent's patch may apply by itself", group: "check" },
  {
    usage: "policy show",
    summary: "Print policy.yml merged over its defaults, as JSON",
    load: async () => (await import("./policy.js")).showCommand,
  },
  {
    usage: "policy validate",
    summary: "Warn of unknown keys in policy.yml, and fail on wrong values",
    load: async () => (await import("./policy.js")).validateCommand,
  },
  {
    usage: "verify",
    summary: "Check the memory's files for errors; with --drift, check its facts against the code",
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
    load: async () => (await import("./verify.js")).verifyCommand,
  },
  {
    usage: "drift",
    summary: "Say which facts the code has broken or changed (verify --drift)",
    group: "check",
    example: "cmap drift --base origin/main",
    formats: FORMATS,
    options: [
      { flags: "--rules", help: "check AGENTS.md, CLAUDE.md and other rule files instead; needs no .context/" },
      ...GATE,
    ],
    load: async () => (await import("./verify.js")).driftCommand,
  },
  {
    usage: "drift check",
    summary: "The same as drift, for some modules or for all",
    example: "cmap drift check --module auth",
    formats: FORMATS,
    options: [MODULES, ...GATE],
    load: async () => (await import("./verify.js")).checkCommand,
  },
] as const satisfies Specs;
