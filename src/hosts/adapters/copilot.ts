import { SHARED_SKILL, stdioEntry, type Adapter } from "../adapter.js";

export const copilot: Adapter = {
  title: "Copilot",
  rules: { path: ".github/copilot-instructions.md" },
  scopedRules: {
    folder: ".github/instructions",
    extension: ".instructions.md",
    frontMatter: (globs) => [`applyTo: "${globs.join(",") || "**"}"`],
  },
  skill: SHARED_SKILL,
  mcp: { path: ".vscode/mcp.json", key: "servers", entry: (command) => ({ type: "stdio", ...stdioEntry(command) }) },
  // It runs the hooks that are set up for Claude Code.
  dialect: { tools: { write: ["create"], read: ["view"] } },
};
