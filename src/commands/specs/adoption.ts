import { DRY_RUN, type CommandSpec } from "../command.js";

export const ADOPTION_COMMANDS: CommandSpec[] = [
  {
    usage: "adopt",
    summary: "Set up .context/ and draft a map from the code, for you to review",
    group: "setup",
    example: "cmap adopt",
    options: [DRY_RUN],
    load: async () => (await import("../adoption.js")).adoptCommand,
  },
  {
    usage: "propose [topics...]",
    summary: "Draft what the docs lack: modules, paths, aliases, keywords, relations, verify; or fixes for drift",
    group: "propose",
    example: "cmap propose modules paths",
    options: [{ flags: "--refresh", help: "draft keywords again for modules that have some" }, DRY_RUN],
    load: async () => (await import("../adoption.js")).proposeCommand,
  },
];
