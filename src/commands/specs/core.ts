import type { CommandSpec } from "../command.js";

export const CORE_COMMANDS: CommandSpec[] = [
  {
    usage: "version",
    summary: "Print cmap's version",
    group: "setup",
    example: "cmap version",
    load: async () => (await import("../version.js")).versionCommand,
  },
];
