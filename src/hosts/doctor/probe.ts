import { spawnSync } from "node:child_process";
import { VERSION } from "../../platform/build-info.js";
import { tryJson } from "../../platform/record.js";
import { runWithInput } from "../../platform/run-with-input.js";
import { plural } from "../../platform/text.js";
import { PROBE_VARIABLE, type ProbeReport } from "../hooks/ingest.js";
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

function runOnce(root: string, hook: InstalledHook, session: string, sample: Sample): ProbeReport | undefined {
  const tool = { tool_name: "Read", tool_input: { file_path: sample.file } };
  const payload = { session_id: session, cwd: root, hook_event_name: hook.event, prompt: sample.prompt, ...tool };
  // `installedHooks` lists only commands of cmap's own making, so nobody else's is run here.
  const { stdout } = runWithInput("sh", ["-c", hook.command], JSON.stringify(payload), {
    cwd: root,
    env: { ...process.env, [PROBE_VARIABLE]: "1" },
    timeout: TIMEOUT_MS,
  });
  const report = tryJson(String(stdout)) as ProbeReport | undefined;
  return Array.isArray(report?.failures) ? report : undefined;
}

/** Runs each hook's command once, as its host would. */
export function probeHooks(root: string, path: string, hooks: InstalledHook[], sample: Sample): CheckResult[] {
  const session = `doctor-${process.pid}`;
  const runs = hooks.map((hook) => ({ event: hook.event, report: runOnce(root, hook, session, sample) }));
  new Session(root, session).discard();
  const silent = runs.filter(({ report }) => !report).map(({ event }) => event);
  if (silent.length > 0) {
    const which = silent.length === runs.length ? "The hooks" : `The hooks for ${silent.join(", ")}`;
    const message = `${which} do nothing: their command finds no cmap, an older one, or no \`sh\`.`;
    return [{ level: "error", code: "hook-silent", message, path, fix: INSTALL_CMAP }];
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

/** Whether the shell command that starts the MCP server would find this cmap. */
export function findsCmap(root: string, script: string): boolean {
  const { stdout } = spawnSync(script.replace(/mcp$/, "mcp --help"), {
    cwd: root,
    shell: true,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  return stdout?.includes("cmap mcp") ?? false;
}
