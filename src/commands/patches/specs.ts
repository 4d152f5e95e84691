import { DRY_RUN, PREVIEW, WRITE_INBOX, type Specs } from "../command.js";

const FROM = { flags: "--from <file>", help: "JSON, or Markdown with a json fence (default, or -: stdin)" } as const;

export const PATCH_COMMANDS = [
  {
    usage: "update",
    summary: "Apply or file an agent's MapPatch, or undo a change",
    group: "propose",
    example: "cmap update --agent --from patch.json --apply-routine",
    options: [
      { flags: "--agent", help: "the patch is an agent's (every patch is treated so)" },
      FROM,
      { flags: "--apply-routine", help: "apply what policy.yml calls routine, and file the rest" },
      WRITE_INBOX,
      PREVIEW,
    ],
    load: async () => (await import("./patch.js")).updateCommand,
  },
  {
    usage: "update rollback <id>",
    summary: "Undo an accept, a patch or another recorded change",
    example: "cmap update rollback accept-2026-03-01t09-30-00-123z-k3x9qa",
    options: [DRY_RUN],
    load: async () => (await import("../edit/edit.js")).rollbackCommand,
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
    load: async () => (await import("./patch.js")).relateRequestCommand,
  },
  {
    usage: "relate ingest",
    summary: "Check a RelationPatch, and file its operations as candidates",
    example: "cmap relate ingest --from relations.json --write-inbox",
    options: [FROM, WRITE_INBOX, PREVIEW],
    load: async () => (await import("./patch.js")).relateIngestCommand,
  },
  {
    usage: "relate promote <id>",
    summary: "Preview a relation candidate; `inbox accept` applies it",
    example: "cmap relate promote relation-3fa9c1d2e0 --dry-run",
    options: [DRY_RUN],
    load: async () => (await import("../inbox/accept.js")).relatePromoteCommand,
  },
] as const satisfies Specs;
