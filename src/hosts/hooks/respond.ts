import { reachesMemory } from "../../platform/checkouts.js";
import { asCmapError, type Diagnostic } from "../../platform/errors.js";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { ADAPTERS, eventsOf, type EventHost } from "../adapters/index.js";
import type { HookMode } from "../names.js";
import { placedActivity } from "./activity.js";
import { EVENT_HANDLERS, lateOpening, type HookRun } from "./assist.js";
import { verdictOn } from "./guard.js";
import { refreshInBackground } from "./index-refresh.js";
import { loadedBy } from "./loaded-rules.js";
import { logEvent, logFailure } from "./log.js";
import type { Payload } from "./payload.js";
import type { Reply, Subscription } from "./protocol.js";
import { Session } from "./session.js";

export interface HookCall {
  host: EventHost;
  mode: HookMode;
  subscription: Subscription;
  payload: Payload;
  /** Works out the reply, and logs and records nothing. */
  probe?: boolean;
  /** Some other host that speaks this one's protocol, and may load none of its rule files. */
  isGeneric?: boolean;
}

export interface HookResult {
  reply: Reply;
  /** The reply in the host's own JSON; empty where there is nothing to say. */
  output: string;
  /** What went wrong on the way. None of it blocks the host. */
  failures: Diagnostic[];
}

/** How long a later write may wait for another writer. */
const WRITE_WAIT_MS = 3000;

/** Answers one event of a host. It never throws: a failure is logged, and the host goes on as if cmap were absent. */
export async function respond(started: Project, call: HookCall): Promise<HookResult> {
  const { host, mode, subscription, payload, probe } = call;
  const { event } = subscription;
  const protocol = eventsOf(host);
  const failures: Diagnostic[] = [];
  const laterWrites: (() => unknown)[] = [];
  const session = new Session(started.root, payload.session, payload.agent);
  const reply: Reply = {};
  const attempt = async (work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      const failure = asCmapError(error).toJSON();
      failures.push(failure);
      if (!probe) logFailure(started.root, { ...failure, host, event });
    }
  };

  const refreshIndex = (root = started.root): Promise<void> =>
    attempt(() => probe || session.isReadOnly || refreshInBackground(root));
  const afterwards = (write: () => unknown): void => void laterWrites.push(write);

  await attempt(async () => {
    if (!reachesMemory(started.root)) return;
    const { project, activity } = placedActivity(started, payload.tool);
    const { reads, writes } = activity;
    const verdict =
      event === "PreToolUse" ? await verdictOn(project, activity, mode, subscription.asks ?? false) : undefined;
    const { session: id, agent, prompt, tool } = payload;
    const entry = { host, mode, event, session: id, agent, prompt, tool: tool?.name, command: tool?.command };
    afterwards(() => logEvent(started.root, { ...entry, reads, writes, decision: verdict?.decision }));
    if (verdict) reply.verdict = { ...verdict, reason: redact(verdict.reason) };
    if (verdict || mode === "observe") return;
    const isLoaded = call.isGeneric ? undefined : loadedBy(project, ADAPTERS[host]);
    const run: HookRun = {
      isLoaded,
      project,
      protocol,
      subscription,
      payload,
      activity,
      session,
      refreshIndex,
      afterwards,
    };
    const opening = await lateOpening(run);
    const { context, message } = await EVENT_HANDLERS[event](run);
    Object.assign(reply, { message, context: [opening, context].filter(Boolean).join("\n") || undefined });
  });
  const doLaterWrites = async (): Promise<void> => {
    // In a read-only checkout, those into the project are bound to fail.
    for (const write of probe ? [] : laterWrites)
      await (session.isReadOnly
        ? Promise.resolve()
            .then(write)
            .catch(() => undefined)
        : attempt(write));
  };
  await Promise.race([doLaterWrites(), new Promise((resolve) => setTimeout(resolve, WRITE_WAIT_MS).unref())]);
  const output = JSON.stringify(protocol.encode(subscription.name, reply));
  return { reply, output: output === "{}" ? "" : output, failures };
}
