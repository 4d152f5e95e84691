import { DRY_RUN, type Specs } from "../command.js";

export const EVIDENCE_COMMANDS = [
  { usage: "evidence", summary: "Record what was run or seen; it is never a fact", group: "propose" },
  {
    usage: "evidence append",
    summary: "Add an entry to a module's evidence",
    example: 'cmap evidence append --module cart --file src/cart/total.ts --summary "Rounding checked"',
    options: [
      { flags: "--module <id>", help: "the module", required: true },
      { flags: "--file <path>", help: "a file it is about; repeatable", list: "repeat", required: true },
      { flags: "--summary <text>", help: "what was seen", required: true },
      { flags: "--command <command>", help: "a command that was run; repeatable", list: "repeat" },
      DRY_RUN,
    ],
    load: async () => (await import("./evidence.js")).appendCommand,
  },
  {
    usage: "evidence list",
    summary: "List the evidence, oldest first",
    example: "cmap evidence list --module cart",
    options: [{ flags: "--module <id>", help: "only this module's" }],
    load: async () => (await import("./evidence.js")).listCommand,
  },
  {
    usage: "evidence migrate",
    summary: "Move the evidence that cmap 0.2 wrote into module docs out of them",
    example: "cmap evidence migrate --from-module-docs --apply",
    options: [
      { flags: "--from-module-docs", help: "read the module docs (the only source)" },
      { flags: "--apply", help: "make the change (default: show it)" },
      DRY_RUN,
    ],
    load: async () => (await import("./evidence.js")).migrateCommand,
  },
] as const satisfies Specs;
