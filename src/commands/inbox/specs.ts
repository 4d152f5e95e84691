import { DRY_RUN, type Specs } from "../command.js";

const FILTERS = [
  { flags: "--type <kinds>", help: "only these kinds, such as module, alias, relation, trap or verify", list: "csv" },
  { flags: "--module <ids>", help: "only these modules' candidates", list: "csv" },
] as const;
const REVIEWER = { flags: "--reviewer <name>", help: "who reviewed (default on a terminal: git's user)" } as const;
const PROVENANCE = [
  { flags: "--evidence <text>", help: "what shows it: path:line, a commit, an error; repeatable", list: "repeat" },
  { flags: "--author <name>", help: "who proposes it (default: git's user)" },
] as const;

export const INBOX_COMMANDS = [
  {
    usage: "remember <text...>",
    summary: "Propose a constraint, trap, decision, alias or verify command for review",
    group: "daily",
    example: 'cmap remember "Totals are in cents" --kind constraint --file src/cart/total.ts',
    options: [
      { flags: "--kind <kind>", help: "what it is", choices: ["constraint", "trap", "decision", "alias", "verify"] },
      { flags: "--module <id>", help: "the module it bears on (default: its files' owner, or the whole project)" },
      { flags: "--file <path>", help: "a file, folder or glob that it applies to; repeatable", list: "repeat" },
      { flags: "--symbol <name>", help: "a symbol that it applies to, such as Cart.total; repeatable", list: "repeat" },
      { flags: "--when <work>", help: 'the work that it bears on, such as "adding a CLI option"' },
      { flags: "--lead <id>", help: "the lead that this text restates, which is then archived" },
      { flags: "--replaces <fact>", help: "the id of the fact it corrects, from `why` or `search`" },
      ...PROVENANCE,
      DRY_RUN,
    ],
    load: async () => (await import("./remember.js")).rememberCommand,
  },
  {
    usage: "forget <fact>",
    summary: "Propose removing a fact, by its id from `why` or `search`",
    group: "propose",
    example: 'cmap forget 3fa9c1d2 --reason "The cache is gone"',
    options: [
      { flags: "--reason <text>", help: "why it no longer holds", required: true },
      { flags: "--module <id>", help: "which module's, where several state it" },
      ...PROVENANCE,
      DRY_RUN,
    ],
    load: async () => (await import("./remember.js")).forgetCommand,
  },
  { usage: "inbox", summary: "Review candidates: list, show, accept, reject", group: "propose" },
  {
    usage: "inbox list",
    summary: "List the pending candidates, by module",
    example: "cmap inbox list --module cart",
    options: [
      ...FILTERS,
      { flags: "--rejected", help: "list the rejected ones" },
      { flags: "--archived", help: "list the accepted and archived ones" },
    ],
    load: async () => (await import("./list.js")).listCommand,
  },
  {
    usage: "inbox show <id>",
    summary: "Show a candidate's diff and evidence, and what it repeats or contradicts",
    example: "cmap inbox show trap-3fa9c1d2e0",
    load: async () => (await import("./accept.js")).showCommand,
  },
  {
    usage: "inbox accept [ids...]",
    summary: "Accept candidates as facts, in one change that can be undone",
    example: "cmap inbox accept --all --type alias --reviewer NAME",
    options: [
      { flags: "--all", help: "all that still apply, except verify commands that are not the project's own scripts" },
      ...FILTERS,
      REVIEWER,
      DRY_RUN,
    ],
    load: async () => (await import("./accept.js")).acceptCommand,
  },
  {
    usage: "inbox review",
    summary: "Accept or reject the candidates one by one, in a terminal",
    example: "cmap inbox review --module cart",
    options: [...FILTERS, REVIEWER],
    load: async () => (await import("./walkthrough.js")).reviewCommand,
  },
  {
    usage: "inbox reject <ids...>",
    summary: "Reject candidates, so that they are not filed again",
    example: 'cmap inbox reject trap-3fa9c1d2e0 --reason "Fixed last week"',
    options: [{ flags: "--reason <text>", help: "why", required: true }, REVIEWER, DRY_RUN],
    load: async () => (await import("./accept.js")).rejectCommand,
  },
  {
    usage: "inbox archive <ids...>",
    summary: "Take candidates out of the inbox without rejecting them",
    example: "cmap inbox archive note-3fa9c1d2e0",
    options: [DRY_RUN],
    load: async () => (await import("./accept.js")).archiveCommand,
  },
  {
    usage: "inbox reopen <ids...>",
    summary: "Bring rejected or archived candidates back",
    example: "cmap inbox reopen trap-3fa9c1d2e0",
    options: [DRY_RUN],
    load: async () => (await import("./accept.js")).reopenCommand,
  },
  {
    usage: "inbox status",
    summary: "Count the backlog against the policy's limits",
    load: async () => (await import("./list.js")).statusCommand,
  },
  {
    usage: "inbox triage",
    summary: "Group the backlog by risk and kind, with the next command for each",
    load: async () => (await import("./list.js")).triageCommand,
  },
  {
    usage: "inbox promote <id>",
    summary: "Preview a candidate, or apply a low-risk alias, path or piece of evidence",
    example: "cmap inbox promote alias-3fa9c1d2e0 --apply",
    options: [{ flags: "--apply", help: "apply it (default: preview)" }, REVIEWER, DRY_RUN],
    load: async () => (await import("./accept.js")).promoteCommand,
  },
] as const satisfies Specs;
