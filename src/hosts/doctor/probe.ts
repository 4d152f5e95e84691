import { spawnSync } from "node:child_process";
import { VERSION } from "../../platform/build-info.js";
import { tryJson } from "../../platform/record.js";
import { runWithInput } from "../../platform/run-with-input.js";
import { plural } from "../../platform/text.js";
import { type Host, ADAPTERS, type HookHost } from "../adapters/index.js";
import { type McpCommand, MCP_COMMANDS } from "../command-lines.js";
import { PROBE_VARIABLE, type ProbeReport } from "../hooks/ingest.js";
import { LINE_KEYS } from "../hooks/protocol.js";
import { Session } from "../hooks/session.js";
import type { InstalledHook } from "../install/hook-settings.js";
import { ok, warning, type CheckResult } from "./result.js";

/** A file and a prompt from the project, so that a hook has real work to do. */
export interface Sample {
  file: string;
  prompt: string;
}

export const INSTALL_CMAP =
  "Install this cmap in the project, or globally so that `cmap version` works in a new shell.";
const TIMEOUT_MS = 10_000;

function asUsedBy(host: Host, setting: string): string {
  return ADAPTERS[host].expand?.(setting, process.env) ?? setting;
}

function runOnce(
  root: string,
  host: HookHost,
  hook: InstalledHook,
  session: string,
  sample: Sample,
): ProbeReport | undefined {
  const tool = { tool_name: "Read", tool_input: { file_path: sample.file } };
  const payload = { session_id: session, cwd: root, hook_event_name: hook.event, prompt: sample.prompt, ...tool };
  const isWindows = process.platform === "win32";
  const line = LINE_KEYS[isWindows ? "windows" : "posix"].map((key) => hook.lines[key]).find(Boolean) ?? "";
  const [shell, flags] = isWindows ? ["powershell", ["-NoProfile", "-Command"]] : ["sh", ["-c"]];
  // `installedHooks` lists only commands of cmap's own making, so nobody else's is run here.
  const { stdout } = runWithInput(shell, [...flags, asUsedBy(host, line)], JSON.stringify(payload), {
    cwd: root,
    env: { ...process.env, [PROBE_VARIABLE]: "1" },
    timeout: TIMEOUT_MS,
  });
  const report = tryJson(String(stdout)) as ProbeReport | undefined;
  return Array.isArray(report?.failures) ? report : undefined;
}

/** Runs each hook's command once, as its host would. `renew` is the fix for lines of an earlier version. */
export function probeHooks(
  root: string,
  host: HookHost,
  hooks: InstalledHook[],
  sample: Sample,
  renew?: string,
): CheckResult[] {
  const path = ADAPTERS[host].hooks.settings;
  const session = `doctor-${process.pid}`;
  const runs = hooks.map((hook) => ({ event: hook.event, report: runOnce(root, host, hook, session, sample) }));
  new Session(root, session).discard();
  const silent = runs.filter(({ report }) => !report).map(({ event }) => event);
  if (silent.length > 0) {
    const which = silent.length === runs.length ? "The hooks" : `The hooks for ${silent.join(", ")}`;
    const message = `${which} do nothing: their command fails, or finds no cmap or an older one.`;
    return [{ level: "error", code: "hook-silent", message, path, fix: renew ?? INSTALL_CMAP }];
  }
  const failures = runs.flatMap(({ event, report }) =>
    (report?.failures ?? []).map((failure): CheckResult => ({
      ...failure,
      level: "error",
      message: `${event}: ${failure.message}`,
    })),
  );
  if (failures.length > 0) return failures;
  const version = runs[0]?.report?.version;
  const ran = `${plural(runs.length, "hook")} in ${hooks[0]?.mode} mode ran and answered`;
  if (version === VERSION) return [ok(ran)];
  const message = `${ran}, but as cmap ${version}; this is ${VERSION}.`;
  return [warning("other-version", path, message, INSTALL_CMAP)];
}

/** Whether the command that starts the MCP server would find this cmap. */
export function startsServer(root: string, host: Host, kind: McpCommand): boolean {
  const words = MCP_COMMANDS[kind].map((word) => asUsedBy(host, word.replace("cmap mcp", "cmap mcp --help")));
  const options = { cwd: root, encoding: "utf8", timeout: TIMEOUT_MS } as const;
  const [program = "", ...args] = words;
  // On Windows `cmap` is a batch file, which only a shell starts.
  const { stdout } =
    kind === "global" ? spawnSync("cmap mcp --help", { ...options, shell: true }) : spawnSync(program, args, options);
  return stdout?.includes("cmap mcp") ?? false;
}
