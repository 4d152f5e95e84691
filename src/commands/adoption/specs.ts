import { DRY_RUN, HERE, PREVIEW, WRITE_INBOX, type Specs } from "../command.js";

export const ADOPTION_COMMANDS = [
  {
    usage: "adopt",
    summary: "Set up .context/ and draft a map from the code, for you to review",
    group: "setup",
    options: [HERE, DRY_RUN],
    load: async () => (await import("./adopt.js")).adoptCommand,
  },
  {
    usage: "propose [topics...]",
    summary:
      "Draft what the docs lack: modules, paths, aliases, keywords, relations, verify; or facts, or fixes for drift",
    group: "propose",
    example: "cmap propose modules paths",
    options: [
      { flags: "--refresh", help: "draft keywords again for modules that have some" },
      { flags: "--agent", help: "print a request for your agent to draft purposes and rules, with the evidence" },
      { flags: "--module <ids>", help: "with --agent, only these modules", list: "csv" },
      DRY_RUN,
    ],
    load: async () => (await import("./adopt.js")).proposeCommand,
  },
  {
    usage: "reconcile",
    summary: "Propose facts from decision records, AGENTS.md and other tools' files",
    group: "propose",
    example: "cmap reconcile --write-inbox",
    options: [
      {
        flags: "--adapter <name>",
        help: "what to read (default: all of them)",
        choices: ["adr", "rules", "gsd-v1", "gsd-v2"],
      },
      { flags: "--from <path>", help: "a file or folder (default: where such files usually are)" },
      WRITE_INBOX,
      PREVIEW,
    ],
    load: async () => (await import("./adopt.js")).reconcileCommand,
  },
] as const satisfies Specs;
