import { DRY_RUN, HERE, type Specs } from "../command.js";

export const SETUP_COMMANDS = [
  {
    usage: "init",
    summary: "Create an empty .context/, keeping every file that exists",
    group: "setup",
    example: "cmap init --auto",
    options: [{ flags: "--auto", help: "fill in what the project already states (always done)" }, HERE, DRY_RUN],
    load: async () => (await import("./setup.js")).initCommand,
  },
  {
    usage: "add-module <name>",
    summary: "Describe a new module, with its row in MAP.md",
    group: "setup",
    example: 'cmap add-module auth --path src/auth --alias login --alias "sign in"',
    options: [
      { flags: "--path <path>", help: "a folder, file or glob that it owns (repeatable)", list: "repeat" },
      { flags: "--alias <words>", help: "what people call it (repeatable)", list: "repeat" },
      { flags: "--purpose <text>", help: "what it is for" },
      DRY_RUN,
    ],
    load: async () => (await import("./setup.js")).addModuleCommand,
  },
  {
    usage: "version",
    summary: "Print cmap's version",
    group: "setup",
    load: async () => (await import("./version.js")).versionCommand,
  },
] as const satisfies Specs;
