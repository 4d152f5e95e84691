import type { CommanderError } from "commander";
import { badUsage, CmapError } from "../platform/errors.js";
import { didYouMean } from "../platform/suggest.js";
import { wordsOf, type CommandSpec } from "./command.js";

/** Commander takes a mistyped subcommand for an argument where the parent runs on its own, as `checkpoint` does. */
function mistypedSubcommand(argv: string[], parent: string[], commands: string[][]): string | undefined {
  const typed = argv[argv.indexOf(parent.at(-1) ?? "") + 1];
  if (parent.length === 0 || typed === undefined || typed.startsWith("-")) return undefined;
  const children = commands.flatMap((words) =>
    words.slice(0, -1).join(" ") === parent.join(" ") ? words.slice(-1) : [],
  );
  const hint = didYouMean(typed, children);
  return hint ? `unknown command '${typed}'.${hint}` : undefined;
}

/** Commander's complaint about `argv`, with the help to read. `specs` are the commands under its first word. */
export function usageError(error: CommanderError, argv: string[], specs: readonly CommandSpec[]): CmapError {
  const commands = specs.map(wordsOf);
  const command = commands.findLast((words) => words.every((word) => argv.includes(word))) ?? [];
  const complaint = error.code === "commander.help" ? "Name a subcommand." : error.message.replace(/^error: /, "");
  const message = mistypedSubcommand(argv, command, commands) ?? complaint.replace("\n", " ");
  return badUsage(message, `See: ${["cmap", ...command, "--help"].join(" ")}`);
}
