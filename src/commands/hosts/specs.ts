import { HOSTS, ADAPTERS } from "../../hosts/adapters/index.js";
import { HOOK_PROFILES } from "../../hosts/names.js";
import { DRY_RUN, type Specs } from "../command.js";

const ANY_HOST = ["both", ...HOSTS] as const;

const HOST_LIST = { flags: "--host <hosts>", choices: ANY_HOST, list: "csv" } as const;

const WIRING = [
  { ...HOST_LIST, help: "the hosts, separated by commas (default: both, which is claude and codex)" },
  { flags: "--hooks [mode]", help: "add the hooks, in assist mode unless you name another", choices: HOOK_PROFILES },
  { flags: "--mcp", help: "add the MCP server" },
  { flags: "--skill", help: "add the skill" },
  { flags: "--ci <service>", help: "add a workflow that verifies the memory", choices: ["github"] },
  { flags: "--merge-driver", help: "have git merge .context/ with cmap, in this clone" },
  { flags: "--force", help: "replace each rules file by cmap's block alone, after a backup" },
  { flags: "--backup", help: "first copy the files that will change to .context/backups/" },
  DRY_RUN,
] as const;

export const HOST_COMMANDS = [
  {
    usage: "install",
    summary: "Set cmap up in Claude Code, Codex or another host: rules, hooks, MCP server, skill",
    group: "hosts",
    example: "cmap install --host claude --hooks --mcp",
    options: [
      ...WIRING,
      {
        flags: "--mode <mode>",
        help: "with print, show the rules block and write nothing",
        choices: ["merge", "print"],
      },
    ],
    load: async () => (await import("./install.js")).installCommand,
  },
  {
    usage: "uninstall",
    summary: "Remove what install added, and keep .context/",
    group: "hosts",
    example: "cmap uninstall --host claude",
    options: [
      {
        ...HOST_LIST,
        help: "the hosts, separated by commas (default: all, with the CI workflow and the merge driver)",
      },
      DRY_RUN,
    ],
    load: async () => (await import("./install.js")).uninstallCommand,
  },
  {
    usage: "bootstrap",
    summary: "Create .context/ and set up the hosts in one step",
    group: "setup",
    example: "cmap bootstrap --init --host both --skill",
    options: [{ flags: "--init", help: "create .context/ first" }, ...WIRING],
    load: async () => (await import("./install.js")).bootstrapCommand,
  },
  {
    usage: "mcp",
    summary: "Serve the memory and the code queries over MCP, on stdin and stdout",
    group: "hosts",
    load: async () => (await import("./mcp.js")).mcpCommand,
  },
  { usage: "skill", summary: "Export the skill that teaches an agent cmap", group: "hosts" },
  {
    usage: "skill export",
    summary: "Write the skill to .cmap/skills/cmap/, and to where the host finds it",
    example: "cmap skill export --host claude",
    options: [
      {
        flags: "--host <host>",
        help: "the host that will read it",
        choices: ["generic", ...ANY_HOST],
        default: "generic",
      },
      { flags: "--out <dir>", help: "write to this folder alone" },
      { flags: "--check", help: "write nothing, and fail if it is missing or out of date" },
      DRY_RUN,
    ],
    load: async () => (await import("./install.js")).skillExportCommand,
  },
  { usage: "rules", summary: "Export the reviewed facts for agents that run no hook", group: "hosts" },
  {
    usage: "rules export",
    summary: "Write the reviewed facts as each host's own path-scoped rule files",
    example: "cmap rules export --host claude",
    options: [
      {
        ...HOST_LIST,
        choices: HOSTS.filter((host) => ADAPTERS[host].scopedRules),
        help: "the hosts, separated by commas (default: those exported before, or else all)",
      },
      { flags: "--links", help: "add the facts of linked memories that hold here" },
      { flags: "--check", help: "write nothing, and fail if they are missing or out of date" },
      DRY_RUN,
    ],
    load: async () => (await import("./rules.js")).rulesExportCommand,
  },
  {
    usage: "doctor",
    summary: "Check the memory, the index and each host's set-up, and try each hook",
    group: "check",
    options: [{ flags: "--release", help: "check package.json too, and fail on any error" }],
    load: async () => (await import("./doctor.js")).doctorCommand,
  },
] as const satisfies Specs;
