// How each host is pointed at the scripted model, and its names for three tools.
import path from "node:path";
import type { Launcher } from "./play.js";
import type { Call } from "./wire-formats.js";

interface RealHost {
  launch: Launcher;
  read(file: string): Call;
  write(file: string): Call;
  /** cmap's own tool, which all but Pi reach by MCP. */
  brief: Omit<Call, "input">;
}

const installed = (file: string) => path.join(import.meta.dirname, "node_modules", file);
/** The packages' install scripts would only link these programs. */
const PLATFORM = `${process.platform}-${process.arch}`;
/** Pi needs Node 22.19. */
const NEWER_NODE = process.env.NEWER_NODE ?? process.execPath;
const KEY = "not-a-key";

export const codexIn =
  (sandbox: "read-only" | "workspace-write"): Launcher =>
  ({ url, root, prompt }) => ({
    command: [
      process.execPath,
      installed("@openai/codex/bin/codex.js"),
      "exec",
      "--dangerously-bypass-hook-trust",
      "--sandbox",
      sandbox,
      prompt,
    ],
    home: {
      ".codex/config.toml": `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", wire_api = "responses" }
projects."${root}".trust_level = "trusted"
`,
    },
  });

export const codexShell = (cmd: string): Call => ({ name: "exec_command", input: { cmd, yield_time_ms: 30_000 } });

export const HOSTS: Record<string, RealHost> = {
  claude: {
    launch: ({ url, prompt }) => ({
      command: [
        installed(`@anthropic-ai/claude-code-${PLATFORM}/claude`),
        "-p",
        prompt,
        "--allowedTools",
        "Read,Write,Bash,mcp__cmap",
      ],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_TELEMETRY: "1",
        DISABLE_AUTOUPDATER: "1",
      },
    }),
    read: (file_path) => ({ name: "Read", input: { file_path } }),
    write: (file_path) => ({ name: "Write", input: { file_path, content: "x" } }),
    brief: { name: "mcp__cmap__brief" },
  },
  codex: {
    launch: codexIn("workspace-write"),
    read: (file) => codexShell(`cat '${file}'`),
    write: (file) => codexShell(`echo x > '${file}'`),
    brief: { namespace: "mcp__cmap", name: "brief" },
  },
  gemini: {
    launch: ({ url, prompt }) => ({
      command: [
        process.execPath,
        installed("@google/gemini-cli/bundle/gemini.js"),
        "--yolo",
        "-m",
        "gemini-2.5-flash",
        "-p",
        prompt,
      ],
      env: {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: KEY,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
      home: {
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          privacy: { usageStatisticsEnabled: false },
          telemetry: { enabled: false },
        }),
      },
    }),
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    write: (file_path) => ({ name: "write_file", input: { file_path, content: "x" } }),
    brief: { name: "mcp_cmap_brief" },
  },
  copilot: {
    launch: ({ url, root, prompt }) => ({
      command: [
        installed(`@github/copilot-${PLATFORM}/copilot`),
        "-p",
        prompt,
        "--allow-all-tools",
        "--no-auto-update",
      ],
      env: { COPILOT_OFFLINE: "true", COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: "scripted" },
      home: { ".copilot/config.json": JSON.stringify({ trustedFolders: [root] }) },
    }),
    read: (path) => ({ name: "view", input: { path } }),
    write: (path) => ({ name: "create", input: { path, file_text: "x" } }),
    brief: { name: "cmap-brief" },
  },
  opencode: {
    launch: ({ url, prompt }) => ({
      // It puts an argument that holds a space in quotes.
      command: [installed(`opencode-${PLATFORM}/bin/opencode`), "run", ...prompt.split(" ")],
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
        OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
        // It would install its own plugin package beside any plugin, and wait for that.
        npm_config_offline: "true",
      },
      home: {
        ".config/opencode/opencode.json": JSON.stringify({
          model: "scripted/scripted",
          share: "disabled",
          provider: {
            scripted: {
              npm: "@ai-sdk/openai-compatible",
              options: { baseURL: `${url}/v1`, apiKey: KEY },
              models: { scripted: {} },
            },
          },
        }),
      },
    }),
    read: (filePath) => ({ name: "read", input: { filePath } }),
    write: (filePath) => ({ name: "write", input: { filePath, content: "x" } }),
    brief: { name: "cmap_brief" },
  },
  pi: {
    launch: ({ url, prompt }) => ({
      command: [
        NEWER_NODE,
        installed("@earendil-works/pi-coding-agent/dist/bundle/cli.js"),
        "--approve",
        "--model",
        "scripted/scripted",
        "-p",
        prompt,
      ],
      env: { PI_OFFLINE: "1", PI_TELEMETRY: "0" },
      home: {
        ".pi/agent/models.json": JSON.stringify({
          providers: {
            scripted: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: KEY, models: [{ id: "scripted" }] },
          },
        }),
      },
    }),
    read: (path) => ({ name: "read", input: { path } }),
    write: (path) => ({ name: "write", input: { path, content: "x" } }),
    brief: { name: "brief" },
  },
};
