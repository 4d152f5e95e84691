import { DRY_RUN, type Specs } from "../command.js";

export const EDIT_COMMANDS = [
  { usage: "module", summary: "Rename, merge or remove a module, with every reference to it", group: "setup" },
  {
    usage: "module rename <id> <name>",
    summary: "Give a module another id",
    example: "cmap module rename cart basket",
    options: [DRY_RUN],
    load: async () => (await import("./edit.js")).renameCommand,
  },
  {
    usage: "module merge <id> <into>",
    summary: "Move all that a module's doc says into another's",
    example: "cmap module merge coupons cart",
    options: [DRY_RUN],
    load: async () => (await import("./edit.js")).mergeCommand,
  },
  {
    usage: "module remove <id>",
    summary: "Remove a module's doc and the relations to it; its code stays",
    example: "cmap module remove legacy-cart",
    options: [DRY_RUN],
    load: async () => (await import("./edit.js")).removeCommand,
  },
  { usage: "cp", summary: "Copy, move or delete lines exactly, with a backup", group: "setup" },
  {
    usage: "cp copy <source> <destination>",
    summary: "Copy FILE:3-5 to FILE:start, FILE:end, or before FILE:N",
    example: "cmap cp copy notes.md:3-5 .context/modules/cart.md:end",
    options: [DRY_RUN],
    load: async () => (await import("./edit.js")).cpCommand("copy"),
  },
  {
    usage: "cp move <source> <destination>",
    summary: "Move lines, within a file or to another",
    example: "cmap cp move notes.md:3-5 .context/modules/cart.md:12",
    options: [DRY_RUN],
    load: async () => (await import("./edit.js")).cpCommand("move"),
  },
  {
    usage: "cp delete <source>",
    summary: "Delete lines",
    example: "cmap cp delete notes.md:3-5",
    options: [DRY_RUN],
    load: async () => (await import("./edit.js")).cpCommand("delete"),
  },
  {
    usage: "cp restore <id>",
    summary: "Undo a copy, move or delete",
    example: "cmap cp restore cp-move-2026-03-01t09-30-00-123z-k3x9qa",
    options: [DRY_RUN],
    load: async () => (await import("./edit.js")).rollbackCommand,
  },
  {
    usage: "migrate [files...]",
    summary: "Save files that are not valid text as UTF-8; by default, those in .context/",
    group: "setup",
    example: "cmap migrate --encoding latin1 --apply",
    options: [
      { flags: "--encoding <name>", help: "what they are now: latin1, windows-1252, gbk, shift_jis…", required: true },
      { flags: "--whole", help: "convert all of a file that is mostly UTF-8 (default: only its stray bytes)" },
      { flags: "--apply", help: "make the change (default: show it)" },
      DRY_RUN,
    ],
    load: async () => (await import("./edit.js")).migrateCommand,
  },
] as const satisfies Specs;
