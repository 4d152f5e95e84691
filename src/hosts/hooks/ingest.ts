import path from "node:path";
import { VERSION } from "../../platform/build-info.js";
import { reachesMemory } from "../../platform/checkouts.js";
import { asCmapError, CmapError, type Diagnostic } from "../../platform/errors.js";
import { readText, statOf } from "../../platform/files.js";
import { LIMITS } from "../../platform/limits.js";
import { hasContext, openProject, type Project } from "../../platform/project.js";
import { readStdin } from "../../platform/stdio.js";
import { ADAPTERS, eventsOf, GENERIC, type EventHost } from "../adapters/index.js";
import { hostProject } from "../host-project.js";
import type { HookMode } from "../names.js";
import { logFailure } from "./log.js";
import { parsePayload, type Payload } from "./payload.js";
import { subscriptionOf } from "./protocol.js";
import { respond, type HookCall } from "./respond.js";

export interface IngestOptions extends Pick<HookCall, "isGeneric"> {
  host: EventHost;
  mode: HookMode;
  /** By default, the one that the payload names. */
  event?: string;
  /** Run by the host's plugin, which gives way to the project's own hooks. */
  plugin?: boolean;
}

export interface Ingested {
  output: string;
  failures: Diagnostic[];
  /** 1 for input that cannot be read. Never 2, which hosts take for "block". */
  exitCode: 0 | 1;
}

/** Set by `doctor`. The hook then records nothing, and prints a {@link ProbeReport} in place of its reply. */
export const PROBE_VARIABLE = "CMAP_HOOK_PROBE";

export interface ProbeReport {
  version: string;
  failures: Diagnostic[];
}

/** The project that the agent is in, which may be a worktree; if it has left, the one that the host started in. */
function projectFor(started: Project, { cwd }: Payload): Project {
  if (!cwd || cwd.includes("\0") || !statOf(cwd)?.isDirectory()) return started;
  const here = openProject(cwd);
  if (hasContext(here.root)) return here;
  const { root } = hostProject(started);
  return reachesMemory(root) || !reachesMemory(here.root) ? { root, cwd: here.cwd } : here;
}

function isWired({ root }: Project, host: EventHost): boolean {
  const settings = ADAPTERS[host].hooks?.settings;
  return Boolean(settings && readText(path.join(root, settings))?.includes("cmap hooks ingest"));
}

/** PowerShell may read a program's output in the console's code page. */
function inAscii(json: string): string {
  return json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

async function answer(started: Project, options: IngestOptions): Promise<Omit<Ingested, "exitCode">> {
  const payload = parsePayload(readStdin("The hook's input", LIMITS.hookPayload));
  const project = projectFor(started, payload);
  const host = (options.host === GENERIC ? payload.sender : undefined) ?? options.host;
  const name = options.event ?? payload.eventName;
  // Copilot names no event when it runs Claude Code's SubagentStart.
  if (!name && host === options.host)
    throw new CmapError({ code: "bad-payload", message: "The hook's input names no event.", fix: "Pass --event." });
  const subscription = name && subscriptionOf(eventsOf(host), name);
  const isSecondCopy =
    (options.plugin && isWired(project, options.host)) || (host !== options.host && isWired(project, host));
  if (!subscription || isSecondCopy) return { output: "", failures: [] };
  const probe = Boolean(process.env[PROBE_VARIABLE]);
  const { mode, isGeneric } = options;
  const { output, failures } = await respond(project, { host, mode, isGeneric, subscription, payload, probe });
  const report: ProbeReport = { version: VERSION, failures };
  return { output: probe ? JSON.stringify(report) : process.platform === "win32" ? inAscii(output) : output, failures };
}

/** Answers the payload on standard input. */
export async function ingest(started: Project, options: IngestOptions): Promise<Ingested> {
  try {
    return { ...(await answer(started, options)), exitCode: 0 };
  } catch (error) {
    const failure = asCmapError(error).toJSON();
    if (hasContext(started.root)) logFailure(started.root, { ...failure, host: options.host, event: options.event });
    return { output: "", failures: [failure], exitCode: 1 };
  }
}
