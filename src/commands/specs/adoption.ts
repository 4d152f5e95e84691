import { DRY_RUN, type CommandSpec } from "../command.js";

export const ADOPTION_COMMANDS: CommandSpec[] = [
  {
    usage: "propose [topics...]",
    summary: "Draft what the docs lack: aliases, keywords",
    group: "propose",
    example: "cmap propose aliases keywords",
    options: [DRY_RUN],
    load: async () => (await import("../adoption.js")).proposeCommand,
  },
];
