import type { Specs } from "../command.js";

const CHECK = { flags: "--check", help: "write nothing, and fail if the export is missing or out of date" } as const;
const PAGE = { flags: "--out <path>", help: "a folder, or a file ending in .html (default: _cmap-view)" } as const;
const VAULT_HELP = "the notes' folder (default: _cmap/<project>)";

export const EXPORT_COMMANDS = [
  { usage: "view", summary: "See the map and the health of the memory in a browser", group: "share" },
  {
    usage: "view export",
    summary: "Write the review page: one HTML file that works offline",
    example: "cmap view export --include-support",
    options: [
      PAGE,
      CHECK,
      { flags: "--ui-lang <language>", help: "the labels' language", choices: ["en", "zh-CN"], default: "en" },
      { flags: "--include-support", help: "add freshness, generated evidence and the inbox" },
      { flags: "--include-freshness", help: "colour modules by how far their code has moved since review" },
      { flags: "--include-generated", help: "add generated evidence" },
      { flags: "--include-inbox", help: "add the candidates, with their diffs" },
      { flags: "--links", help: "add the facts and modules of linked memories" },
      { flags: "--single-file", help: "write one file (always done)" },
    ],
    load: async () => (await import("./view.js")).viewExportCommand,
  },
  {
    usage: "view open",
    summary: "Open the review page, writing it if there is none, and print its URL",
    options: [PAGE, { flags: "--browser <program>", help: "open it with this program, even outside a terminal" }],
    load: async () => (await import("./view.js")).viewOpenCommand,
  },
  { usage: "obsidian", summary: "Read and edit the memory as Obsidian notes", group: "share" },
  {
    usage: "obsidian export",
    summary: "Write linked notes and a canvas, keeping every note with edits that were not pulled",
    options: [{ flags: "--out <folder>", help: VAULT_HELP }, CHECK],
    load: async () => (await import("./obsidian.js")).obsidianExportCommand,
  },
  {
    usage: "obsidian open <module>",
    summary: "Open a module's note, and print its obsidian:// link",
    example: "cmap obsidian open auth",
    options: [
      { flags: "--vault-name <name>", help: "link through this vault, whose root is the project's" },
      { flags: "--out <folder>", help: VAULT_HELP },
    ],
    load: async () => (await import("./obsidian.js")).obsidianOpenCommand,
  },
  {
    usage: "obsidian pull",
    summary: "Turn edits made in the notes into candidates",
    example: "cmap obsidian pull --write-inbox",
    options: [
      { flags: "--from <folder>", help: VAULT_HELP },
      { flags: "--write-inbox", help: "file the candidates" },
      { flags: "--dry-run", help: "only list them (the default)" },
    ],
    load: async () => (await import("./obsidian.js")).obsidianPullCommand,
  },
] as const satisfies Specs;
