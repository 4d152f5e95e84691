import { DRY_RUN, type Specs } from "../command.js";

const NAME = {
  flags: "--name <name>",
  help: "a checkpoint of its own under checkpoints/, for parallel work",
} as const;
const FILES = { flags: "--files <files>", help: "the files changed so far, between commas", list: "csv" } as const;
const VERIFIED = { flags: "--verified <text>", help: "what has been checked, and how" } as const;
const DO_NOT_REDO = { flags: "--do-not-redo <text>", help: "what was tried and need not be again" } as const;

export const HANDOFF_COMMANDS = [
  {
    usage: "finish",
    summary: "Before a commit, list the facts, docs and checks for what you changed",
    group: "daily",
    example: "cmap finish --run",
    options: [
      { flags: "--changed <files>", help: "the changed files, between commas (default: git's)", list: "csv" },
      { flags: "--base <ref>", help: "add what was committed since the branch left this ref" },
      { flags: "--run", help: "run the touched modules' reviewed verify commands, and record the results" },
      { flags: "--required", help: "with --run, run VERIFY.md's required commands too" },
      { flags: "--agent", help: "write a MapPatch request under .context/out/" },
      { flags: "--task <text>", help: "what the change was for" },
      { flags: "--verified <text>", help: "what has been checked, and how" },
      { flags: "--links", help: "with --format markdown or github, give the words of linked facts too" },
      { flags: "--compact", help: "one line for each module" },
      { flags: "--max-files <n>", help: "the most files to show in a list", integer: [0], default: 8 },
    ],
    formats: ["markdown", "github"],
    load: async () => (await import("./finish.js")).finishCommand,
  },
  {
    usage: "checkpoint",
    summary: "Save where a task stands for the next session, or read it",
    group: "daily",
    example: 'cmap checkpoint --goal "Ship checkout" --done "Cart API" --left-off "Tax rules" --next "Add tests"',
    options: [
      { flags: "--goal <text>", help: "with no subcommand, these flags update STATUS.md: the active goal" },
      { flags: "--done <text>", help: "what was done recently" },
      { flags: "--left-off <text>", help: "where the work stopped" },
      { flags: "--next <text>", help: "the next steps" },
      FILES,
      { flags: "--risks <text>", help: "what could go wrong" },
      VERIFIED,
      { flags: "--from-stdin", help: "read the status from stdin, as Markdown or JSON" },
      DRY_RUN,
    ],
    load: async () => (await import("./write.js")).statusWriteCommand,
  },
  {
    usage: "checkpoint write",
    summary: "Record the task, the next step, and the branch and commit",
    example: 'cmap checkpoint write --task "Fix the login redirect" --next "Add a test for expired sessions"',
    options: [
      { flags: "--task <text>", help: "what is being done", required: true },
      { flags: "--next <text>", help: "the very next step", required: true },
      { flags: "--hypothesis <text>", help: "what you think is going on" },
      FILES,
      VERIFIED,
      { flags: "--failed <text>", help: "what fails or is still to check" },
      DO_NOT_REDO,
      { flags: "--status <status>", help: "closed and cleared keep it out of briefs", default: "active" },
      NAME,
      DRY_RUN,
    ],
    load: async () => (await import("./write.js")).checkpointWriteCommand,
  },
  {
    usage: "checkpoint read",
    summary: "Print the checkpoint, and warn if the branch or commit has moved",
    options: [NAME],
    load: async () => (await import("./read.js")).checkpointReadCommand,
  },
  {
    usage: "checkpoint close",
    summary: "Mark the checkpoint done",
    example: 'cmap checkpoint close --verified "npm test"',
    options: [VERIFIED, { flags: "--next <text>", help: "what follows" }, DO_NOT_REDO, NAME, DRY_RUN],
    load: async () => (await import("./write.js")).checkpointCloseCommand,
  },
  {
    usage: "checkpoint clear",
    summary: "Empty the checkpoint, keeping its text in a backup",
    options: [NAME, DRY_RUN],
    load: async () => (await import("./write.js")).checkpointClearCommand,
  },
  {
    usage: "checkpoint restore [backup]",
    summary: "Bring back a replaced checkpoint or status (default: the latest)",
    options: [DRY_RUN],
    load: async () => (await import("./write.js")).checkpointRestoreCommand,
  },
  {
    usage: "status",
    summary: "Print STATUS.md",
    group: "ask",
    load: async () => (await import("./read.js")).statusCommand,
  },
  { usage: "log", summary: "Keep a work log", group: "propose" },
  {
    usage: "log add <text...>",
    summary: "Append a dated entry to logs/current.md",
    example: 'cmap log add "Tried a retry loop; the race is in the cache"',
    options: [DRY_RUN],
    load: async () => (await import("./write.js")).logAddCommand,
  },
  { usage: "idea", summary: "Note an idea for later", group: "propose" },
  {
    usage: "idea add <text...>",
    summary: "Append an idea to ideas/_inbox.md",
    example: 'cmap idea add "Cache the tax table"',
    options: [DRY_RUN],
    load: async () => (await import("./write.js")).ideaAddCommand,
  },
] as const satisfies Specs;
