import { DRY_RUN, type CommandSpec, type OptionSpec } from "../command.js";

const FROM: OptionSpec = { flags: "--from <file>", help: "JSON, or Markdown with a json fence (default, or -: stdin)" };
const WRITE_INBOX: OptionSpec = { flags: "--write-inbox", help: "file the candidates" };
const PREVIEW: OptionSpec = { flags: "--dry-run", help: "say what would happen and change nothing (the default)" };

/** The ways in for an agent's patches, other tools' files and evidence. */
export const INTAKE_SPECS: CommandSpec[] = [
  {
    usage: "update",
    summary: "Take in an agent's MapPatch, or undo a change",
    group: "propose",
    example: "cmap update --agent --from patch.json --apply-routine",
    options: [
      { flags: "--agent", help: "the patch is an agent's (every patch is treated so)" },
      FROM,
      { flags: "--apply-routine", help: "apply what policy.yml calls routine, and file the rest" },
      WRITE_INBOX,
      PREVIEW,
    ],
    load: async () => (await import("../review/patch.js")).updateCommand,
  },
  {
    usage: "update rollback <id>",
    summary: "Undo an accept, a patch or another recorded change",
    example: "cmap update rollback accept-2026-03-01t09-30-00-123z-k3x9qa",
    options: [DRY_RUN],
    load: async () => (await import("../review/rollback.js")).rollbackCommand,
  },
  { usage: "relate", summary: "Ask an agent for relations, and file its answer", group: "propose" },
  {
    usage: "relate request",
    summary: "Write a prompt that asks for a RelationPatch",
    example: 'cmap relate request --task "Add coupons" --changed src/cart/total.ts',
    options: [
      { flags: "--task <text>", help: "the work that the relations came up in" },
      { flags: "--changed <files>", help: "the files it changed, between commas", list: "csv" },
      { flags: "--from <module>", help: "the module that the example starts at" },
      { flags: "--to <module>", help: "the module that it ends at" },
      { flags: "--relation <type>", help: "its relation" },
      { flags: "--out <file>", help: "write to this file" },
    ],
    load: async () => (await import("../review/patch.js")).relateRequestCommand,
  },
  {
    usage: "relate ingest",
    summary: "Check a RelationPatch, and file its operations as candidates",
    example: "cmap relate ingest --from relations.json --write-inbox",
    options: [FROM, WRITE_INBOX, PREVIEW],
    load: async () => (await import("../review/patch.js")).relateIngestCommand,
  },
  {
    usage: "relate promote <id>",
    summary: "Preview a relation candidate; `inbox accept` applies it",
    example: "cmap relate promote relation-3fa9c1d2e0 --dry-run",
    options: [DRY_RUN],
    load: async () => (await import("../review/accept.js")).relatePromoteCommand,
  },
  {
    usage: "reconcile",
    summary: "Propose facts from decision records, AGENTS.md and other tools' files",
    group: "propose",
    example: "cmap reconcile --adapter rules --write-inbox",
    options: [
      {
        flags: "--adapter <name>",
        help: "what to read",
        choices: ["adr", "rules", "gsd-v1", "gsd-v2"],
        default: "gsd-v1",
      },
      { flags: "--from <path>", help: "a file or folder (default: where such files usually are)" },
      WRITE_INBOX,
      PREVIEW,
    ],
    load: async () => (await import("../review/reconcile.js")).reconcileCommand,
  },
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
    load: async () => (await import("../review/evidence.js")).appendCommand,
  },
  {
    usage: "evidence list",
    summary: "List the evidence, oldest first",
    example: "cmap evidence list --module cart",
    options: [{ flags: "--module <id>", help: "only this module's" }],
    load: async () => (await import("../review/evidence.js")).listCommand,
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
    load: async () => (await import("../review/evidence.js")).migrateCommand,
  },
];
