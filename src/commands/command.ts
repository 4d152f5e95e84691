import type { Project } from "../platform/project.js";

/** What a command hands back. The shell prints it and sets the exit code. */
export interface Outcome {
  /** The one object printed under `--format json`, to which the shell adds `warnings`. */
  data: object;
  /** What stdout gets in every other format. It holds no warning. */
  text: string;
  /** Warnings beyond `data.warnings` and the docs that could not be read, which the shell gathers itself. */
  warnings?: string[];
  /** What to do next, for stderr. */
  hints?: string[];
  /** The command is a check, which reports unreadable docs as its findings. */
  isCheck?: true;
  /** `data` is a reply to a host, which may refuse a key that it does not know. */
  isHostReply?: true;
  exitCode?: number;
}

export interface OptionSpec {
  /** As commander takes them: `--module <id>`. */
  flags: string;
  help: string;
  default?: string | number | boolean;
  required?: boolean;
  choices?: readonly string[];
  /** Parses a whole number within these bounds. */
  integer?: readonly [min: number, max?: number];
  /** Gathers a list: `repeat` from repeated flags, `csv` from commas as well. */
  list?: "repeat" | "csv";
}

/** The headings of `cmap help --all`, in order. */
export const HELP_GROUPS = {
  daily: "Every day:",
  ask: "Ask the memory:",
  setup: "Set up:",
  propose: "Propose and review:",
  check: "Check:",
  share: "Look and share:",
  hosts: "Agent hosts:",
} as const;

/** A command as data, so that help and parsing load none of its code. */
export interface CommandSpec {
  /** Its words and arguments: `inbox accept [ids...]`. A parent comes before its subcommands. */
  usage: string;
  summary: string;
  /** For a top-level command. */
  group?: keyof typeof HELP_GROUPS;
  /** By default its words alone. */
  example?: string;
  options?: readonly OptionSpec[];
  /** Formats beside `text` and `json`. */
  formats?: readonly string[];
  /** Absent for a parent that only holds subcommands. */
  load?: () => Promise<(project: Project, input: never) => Outcome | Promise<Outcome>>;
}

/** A feature's specs. `load` is checked only in the list of all, since a handler's type comes from its spec. */
export type Specs = readonly (Omit<CommandSpec, "load"> & { load?: unknown })[];

export const DRY_RUN = { flags: "--dry-run", help: "show the diff and change nothing" } as const;
export const HERE = {
  flags: "--here",
  help: "give the current folder a memory of its own, inside the project's",
} as const;
export const WRITE_INBOX = { flags: "--write-inbox", help: "file the candidates" } as const;
export const PREVIEW = {
  flags: "--dry-run",
  help: "say what would happen and change nothing (the default)",
} as const;

/** `["inbox", "accept"]` for `inbox accept [ids...]`. */
export function wordsOf(spec: CommandSpec): string[] {
  return spec.usage.split(" ").filter((word) => /^\w/.test(word));
}

export function exampleOf(spec: CommandSpec): string {
  return spec.example ?? ["cmap", ...wordsOf(spec)].join(" ");
}
