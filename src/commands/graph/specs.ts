import { DRY_RUN, type Specs } from "../command.js";

export const GRAPH_COMMANDS = [
  { usage: "graph", summary: "Build, check and explain the graph of modules", group: "check" },
  {
    usage: "graph build",
    summary: "Write .context/graph/ from the reviewed docs",
    example: "cmap graph build --check",
    options: [{ flags: "--check", help: "write nothing, and fail if the files are out of date" }, DRY_RUN],
    load: async () => (await import("./build.js")).graphBuildCommand,
  },
  {
    usage: "graph explain <module>",
    summary: "Show a module's paths and relations",
    example: "cmap graph explain auth",
    load: async () => (await import("./explain.js")).graphExplainCommand,
  },
  {
    usage: "graph export",
    summary: "Print the graph as Mermaid (the default) or DOT",
    example: "cmap graph export --format mermaid --module auth",
    formats: ["mermaid", "dot"],
    options: [
      { flags: "--module <ids>", help: "only these modules and their neighbours", list: "csv" },
      { flags: "--relation <types>", help: "only these relations", list: "csv" },
      { flags: "--out <file>", help: "write to this file" },
    ],
    load: async () => (await import("./export.js")).graphExportCommand,
  },
] as const satisfies Specs;
