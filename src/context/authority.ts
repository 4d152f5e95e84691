/** A command that only a person may run, because it changes a fact or a review record. */
export interface ReviewCommand {
  /** The command's words; a single word covers all its subcommands. */
  words: readonly string[];
  /** The command changes nothing without this flag. */
  flag?: string;
}

/** The hook guard, the MCP server and the help text all read this one table. */
export const REVIEW_COMMANDS: readonly ReviewCommand[] = [
  { words: ["inbox", "accept"] },
  { words: ["inbox", "promote"], flag: "--apply" },
  { words: ["inbox", "review"] },
  { words: ["inbox", "reopen"] },
  { words: ["add-module"] },
  { words: ["module"] },
  { words: ["link", "add"] },
  { words: ["link", "remove"] },
  { words: ["cp"] },
  { words: ["update", "rollback"] },
  { words: ["evidence", "migrate"], flag: "--apply" },
  { words: ["migrate"], flag: "--apply" },
  { words: ["freshness", "mark-reviewed"] },
  { words: ["drift", "mark-reviewed"] },
];

/** The row for a command, given its words without flags, such as `["inbox", "accept"]`. */
export function reviewCommandFor(words: readonly string[]): ReviewCommand | undefined {
  return REVIEW_COMMANDS.find((row) => row.words.every((word, at) => words[at] === word));
}

/** Where `--dry-run` or `--help` stands among a command's arguments; -1 if it does not. */
export function printingFlagAt(args: readonly string[]): number {
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return flags.findLastIndex((flag) => /^(--dry-run|--help|-h)$/.test(flag));
}
