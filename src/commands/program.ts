import { Command, InvalidArgumentError, Option } from "commander";
import { reviewCommandFor } from "../context/authority.js";
import { VERSION } from "../platform/build-info.js";
import { isTerminal, print } from "../platform/stdio.js";
import { exampleOf, HELP_GROUPS, wordsOf, type CommandSpec, type OptionSpec } from "./command.js";
import { shortHelp } from "./short-help.js";

/** A parsed call: which command, with its flags and arguments by name. */
export interface Call {
  spec: CommandSpec;
  input: Record<string, unknown> & { format: string };
  folder?: string;
}

function parseInteger(text: string, [min, max = Number.MAX_SAFE_INTEGER]: readonly [number, number?]): number {
  const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  throw new InvalidArgumentError(`Give a whole number ${range}.`);
}

function toOption({ flags, help, integer, list, choices, ...spec }: OptionSpec): Option {
  const option = new Option(flags, help);
  if (choices) option.choices(choices);
  if (integer) option.argParser((text) => parseInteger(text, integer));
  if (list) {
    option.argParser((text, earlier: unknown) => {
      const items = list === "csv" ? text.split(/[,\n]/).map((item) => item.trim()) : [text];
      const given = items.filter(Boolean);
      if (choices && (given.length === 0 || given.some((item) => !choices.includes(item))))
        throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
      return [...(Array.isArray(earlier) ? (earlier as string[]) : []), ...given];
    });
  }
  if (spec.default !== undefined) option.default(spec.default);
  return option.makeOptionMandatory(spec.required ?? false);
}

function helpFooter(spec: CommandSpec): string {
  const review = reviewCommandFor(wordsOf(spec));
  const who = `${review?.flag ? `With ${review.flag}, this` : "This"} changes reviewed memory, so it is for a person to run.`;
  return [review && `\n${who}`, spec.load && `\nExample:\n  ${exampleOf(spec)}`].filter(Boolean).join("\n");
}

function addCommand(parent: Command, spec: CommandSpec, onCall: (call: Call) => void): Command {
  const ownWords = spec.usage.split(" ").slice(wordsOf(spec).length - 1);
  const command = parent.command(ownWords.join(" "));
  command.description(spec.summary).addHelpText("after", () => helpFooter(spec));
  if (spec.group) command.helpGroup(HELP_GROUPS[spec.group]);
  if (!spec.load) return command;
  for (const option of spec.options ?? []) command.addOption(toOption(option));
  return command
    .addOption(new Option("--format <format>", "output format").choices(["text", "json", ...(spec.formats ?? [])]))
    .option("--json", "short for --format json")
    .option("-C <dir>", "the project's root")
    .action(() => {
      const { C: folder } = command.optsWithGlobals<{ C?: string }>();
      const flags = command.opts<{ json?: boolean; format?: string }>();
      const args = command.registeredArguments.map((arg, at): [string, unknown] => [
        arg.name(),
        command.processedArgs[at],
      ]);
      const format = flags.json || parent.optsWithGlobals().json ? "json" : (flags.format ?? "text");
      onCall({ spec, folder, input: { ...flags, ...Object.fromEntries(args), format } });
    });
}

/** The commander program for `specs`. It throws in place of exiting, and hands each call to `onCall`. */
export function buildProgram(specs: readonly CommandSpec[], onCall: (call: Call) => void): Command {
  const program = new Command("cmap")
    .description("Reviewed project memory for people and coding agents.")
    .version(VERSION)
    .option("-C <dir>", "the project's root (default: found from the current folder)")
    .option("--json", "print one JSON object, failures too")
    .enablePositionalOptions()
    .helpCommand(true)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print(1, text),
      writeErr: (text) => print(2, text),
      outputError: () => undefined,
      getOutHelpWidth: () => (isTerminal(1) ? process.stdout.columns : 100),
    });
  const groups = Object.keys(HELP_GROUPS);
  const position = (spec: CommandSpec): number => (spec.group ? groups.indexOf(spec.group) : groups.length);
  const commands = new Map([["", program]]);
  for (const spec of specs.toSorted((a, b) => position(a) - position(b))) {
    const words = wordsOf(spec);
    const parent = commands.get(words.slice(0, -1).join(" "));
    if (!parent) throw new Error(`The command "${spec.usage}" has no parent.`);
    commands.set(words.join(" "), addCommand(parent, spec, onCall));
  }
  // Last, so that the commands do not inherit it.
  return program.configureHelp({ formatHelp: shortHelp });
}
