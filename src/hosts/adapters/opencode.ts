import { SHARED_SKILL, type Adapter } from "../adapter.js";

export const opencode: Adapter = {
  title: "OpenCode",
  rules: { path: "AGENTS.md", fallback: "CLAUDE.md" },
  skill: SHARED_SKILL,
  mcp: {
    path: "opencode.json",
    preferredPath: "opencode.jsonc",
    key: "mcp",
    entry: (command) => ({ type: "local", command }),
  },
};
