import { DRY_RUN, type Specs } from "../command.js";

export const LINK_COMMANDS = [
  { usage: "link", summary: "Read another project's memory here, such as your organisation's rules", group: "setup" },
  {
    usage: "link add <name> <path>",
    summary: "Link the memory of a checkout, submodule or installed package",
    example: "cmap link add org vendor/org-rules",
    options: [DRY_RUN],
    load: async () => (await import("./links.js")).addCommand,
  },
  {
    usage: "link list",
    summary: "List the links, and the other memories that bear on this one",
    load: async () => (await import("./links.js")).listCommand,
  },
  {
    usage: "link remove <name>",
    summary: "Remove a link; its files stay",
    example: "cmap link remove design",
    options: [DRY_RUN],
    load: async () => (await import("./links.js")).removeCommand,
  },
] as const satisfies Specs;
