// Hands the events of a host that loads cmap as code to `hooks ingest`. That runs in a process of its own, since the
// host may run on Bun, and a slow or broken hook must not hold up its screen.
import { spawn } from "node:child_process";
import { packageFile } from "../platform/build-info.js";
import { isRecord, tryJson } from "../platform/record.js";
import { EVENT_HOSTS, eventsOf } from "./adapters/index.js";
import { subscriptionOf, TIMEOUT_SECONDS, type Reply } from "./hooks/protocol.js";
import { HOOK_MODES, isOneOf } from "./names.js";

/** What the loader that `install` wrote says. It may be from another version. */
export interface Wiring {
  host?: string;
  hooks?: string;
}

/** A payload, in the keys that most hosts use. */
export interface Sent {
  cwd: string;
  session_id: string;
  agent_id?: string;
  source?: string;
  prompt?: string;
  tool_name?: string;
  tool_input?: unknown;
  tool_response?: { output?: string; exit_code?: unknown };
}

/** Sends an event by the host's name for it. Never rejects: after a failure the reply is empty. */
export type Relay = (name: string, payload: Sent) => Promise<Reply>;

function outputOf(args: string[], cwd: string, input: string): Promise<string> {
  // Under Bun the running program is the host itself.
  const node = process.versions.bun ? "node" : process.execPath;
  return new Promise((resolve, reject) => {
    const child = spawn(node, [packageFile("dist/cli.js"), ...args], {
      cwd,
      stdio: ["pipe", "pipe", "ignore"],
      timeout: TIMEOUT_SECONDS * 1000,
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    child.on("error", reject).on("close", () => resolve(Buffer.concat(chunks).toString()));
    child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
    child.stdin.on("error", reject).end(input);
  });
}

/** Undefined where the install asked for no hooks. */
export function relayFor({ host, hooks }: Wiring = {}): Relay | undefined {
  if (!isOneOf(EVENT_HOSTS, host) || !isOneOf(HOOK_MODES, hooks)) return undefined;
  return async (name, payload) => {
    const tools = subscriptionOf(eventsOf(host), name)?.matcher?.split("|");
    if (tools && !tools.includes(payload.tool_name ?? "")) return {};
    const input = JSON.stringify({ hook_event_name: name, ...payload });
    const args = ["hooks", "ingest", "--host", host, "--mode", hooks];
    const reply = tryJson(await outputOf(args, payload.cwd, input).catch(() => ""));
    return isRecord(reply) ? reply : {};
  };
}
