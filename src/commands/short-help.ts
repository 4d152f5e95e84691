// `cmap --help` shows the commands that most people need. `cmap help --all` shows every one.
import { Help, type Command } from "commander";

const ESSENTIAL = {
  "Set up:": ["adopt", "inbox", "install"],
  "Every day:": ["brief", "why", "code", "remember", "finish", "checkpoint"],
  "Keep it true:": ["verify", "drift", "view"],
};

const FOOTER = [
  "`cmap brief`, `cmap code` and `cmap drift --rules` work in any repository, with no set-up.",
  "See one command with `cmap help COMMAND`, and all of them with `cmap help --all`.",
];

/** In place of commander's `formatHelp`, for the program itself. */
export function shortHelp(program: Command, help: Help): string {
  if (program.args.includes("--all")) return Help.prototype.formatHelp.call(help, program, help);
  const commands = Object.entries(ESSENTIAL).map(([heading, names]): [string, [string, string][]] => [
    heading,
    names.map((name) => [name, program.commands.find((one) => one.name() === name)?.description() ?? ""]),
  ]);
  const options = help.visibleOptions(program).map((one): [string, string] => [one.flags, one.description]);
  const width = Math.max(...options.map(([flags]) => flags.length));
  const lists = [...commands, ["Options:", options] as const].map(([heading, rows]) =>
    [heading, ...rows.map(([term, about]) => help.formatItem(term, width, about, help))].join("\n"),
  );
  return `${[`Usage: ${help.commandUsage(program)}`, program.description(), ...lists, FOOTER.join("\n")].join("\n\n")}\n`;
}
