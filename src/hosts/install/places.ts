// Where each host looks for things in a project.
import type { Draft } from "../../context/writer/draft.js";
import { CmapError } from "../../platform/errors.js";
import { unique } from "../../platform/order.js";
import { HOSTS, isOneOf, type Host } from "../names.js";
import { stdioEntry, type McpFile } from "./mcp-settings.js";

export interface Places {
  title: string;
  rules: string;
  /** Read only where there is no `rules` file, so making one would hide it. */
  fallbackRules?: string;
  skill: string;
  mcp?: McpFile;
}

const SHARED_SKILL = ".agents/skills/cmap";
export const PI_LOADER = ".pi/extensions/cmap.js";

export const PLACES: Record<Host, Places> = {
  claude: {
    title: "Claude Code",
    rules: "CLAUDE.md",
    skill: ".claude/skills/cmap",
    mcp: { path: ".mcp.json", key: "mcpServers", entry: stdioEntry },
  },
  codex: {
    title: "Codex",
    rules: "AGENTS.md",
    skill: SHARED_SKILL,
    mcp: { path: ".codex/config.toml", key: "mcp_servers", entry: stdioEntry },
  },
  cursor: {
    title: "Cursor",
    rules: ".cursor/rules/cmap.mdc",
    skill: SHARED_SKILL,
    mcp: { path: ".cursor/mcp.json", key: "mcpServers", entry: stdioEntry },
  },
  gemini: {
    title: "Gemini CLI",
    rules: "GEMINI.md",
    skill: SHARED_SKILL,
    mcp: { path: ".gemini/settings.json", key: "mcpServers", entry: stdioEntry },
  },
  copilot: {
    title: "Copilot",
    rules: ".github/copilot-instructions.md",
    skill: SHARED_SKILL,
    mcp: { path: ".vscode/mcp.json", key: "servers", entry: (command) => ({ type: "stdio", ...stdioEntry(command) }) },
  },
  opencode: {
    title: "OpenCode",
    rules: "AGENTS.md",
    fallbackRules: "CLAUDE.md",
    skill: SHARED_SKILL,
    mcp: { path: "opencode.json", key: "mcp", entry: (command) => ({ type: "local", command }) },
  },
  pi: { title: "Pi", rules: "AGENTS.md", fallbackRules: "CLAUDE.md", skill: SHARED_SKILL },
};

export function rulesFileOf(draft: Draft, host: Host): string {
  const { rules, fallbackRules } = PLACES[host];
  return fallbackRules && !draft.exists(rules) && draft.exists(fallbackRules) ? fallbackRules : rules;
}

export function mcpFileOf(draft: Draft, host: Host): McpFile | undefined {
  const { mcp } = PLACES[host];
  return mcp && host === "opencode" && draft.exists("opencode.jsonc") ? { ...mcp, path: "opencode.jsonc" } : mcp;
}

/** `both` is Claude Code and Codex. */
export function hostsNamed(names: readonly string[]): Host[] {
  return unique(
    names.flatMap((name): Host[] => {
      if (name === "both") return ["codex", "claude"];
      if (isOneOf(HOSTS, name)) return [name];
      throw new CmapError({
        code: "bad-usage",
        message: `"${name}" is not a host.`,
        fix: `Use: both, ${HOSTS.join(", ")}.`,
      });
    }),
  );
}
