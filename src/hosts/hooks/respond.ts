import { asCmapError, type Diagnostic } from "../../platform/errors.js";
import { hasContext, type Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { ADAPTERS, type HookHost } from "../adapters/index.js";
import type { HookMode } from "../names.js";
import { activityOf } from "./activity.js";
import { ASSISTANCE, type Moment } from "./assist.js";
import { verdictOn } from "./guard.js";
import { logEvent, logFailure } from "./log.js";
import type { Payload } from "./payload.js";
import type { Reply, Subscription } from "./protocol.js";
import { Session } from "./session.js";
import type { Turn } from "./turn.js";
import { warmInBackground } from "./warm.js";

export interface HookCall {
  host: HookHost;
  mode: HookMode;
  subscription: Subscription;
  payload: Payload;
  /** Works out the reply, and logs and records nothing. */
  probe?: boolean;
}

export interface HookResult {
  reply: Reply;
  /** The reply in the host's own JSON; empty where there is nothing to say. */
  output: string;
  /** What went wrong on the way. None of it blocks the host. */
  failures: Diagnostic[];
}

/** How long a chore may wait for another writer. */
const PATIENCE_MS = 3000;

/** Holds text back where the host cannot take it at this event, and adds it at the next event that can. */
function deliver(session: Session, { protocol, subscription }: Moment, context?: string): string | undefined {
  if (protocol.restarts) return context;
  const all = [session.takeOwed(), context].filter(Boolean).join("\n");
  if (subscription.informs) return all;
  // Only the newest two, or a chat without tool calls would pile briefs up.
  if (all)
    session.setNote(
      "owed",
      all
        .split(/^(?=# )/m)
        .slice(-2)
        .join(""),
    );
  return undefined;
}

async function withinPatience(work: Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS)))]);
  clearTimeout(timer);
}

/** Answers one event of a host. It never throws: a failure is logged, and the host goes on as if cmap were absent. */
export async function respond(project: Project, call: HookCall): Promise<HookResult> {
  const { host, mode, subscription, payload, probe } = call;
  const { event } = subscription;
  const protocol = ADAPTERS[host].hooks;
  const failures: Diagnostic[] = [];
  const chores: (() => unknown)[] = [];
  const session = new Session(project.root, payload.session, payload.agent);
  const reply: Reply = {};
  const attempt = async (work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      const failure = asCmapError(error).toJSON();
      failures.push(failure);
      if (!probe) logFailure(project.root, { ...failure, host, event });
    }
  };

  const warm = (): Promise<void> => attempt(() => probe || warmInBackground(project.root));
  const turn: Turn = { project, payload, session, warm, afterwards: (chore) => chores.push(chore) };

  await attempt(async () => {
    if (!hasContext(project.root)) return;
    const moment = { protocol, subscription, activity: activityOf(project, payload.tool) };
    const { reads, writes } = moment.activity;
    const verdict = event === "PreToolUse" ? verdictOn(moment.activity, mode, subscription.asks ?? false) : undefined;
    const { session: id, agent, prompt, tool } = payload;
    const entry = { host, mode, event, session: id, agent, prompt, tool: tool?.name, command: tool?.command };
    chores.push(() => logEvent(project.root, { ...entry, reads, writes, decision: verdict?.decision }));
    if (verdict) reply.verdict = { ...verdict, reason: redact(verdict.reason) };
    if (verdict || mode === "observe") return;
    const { context, message } = await ASSISTANCE[event](turn, moment);
    Object.assign(reply, { message, context: deliver(session, moment, context) || undefined });
  });
  const doChores = async (): Promise<void> => {
    for (const chore of probe ? [] : chores) await attempt(chore);
  };
  await withinPatience(doChores());
  const output = JSON.stringify(protocol.encode(subscription.name, reply));
  return { reply, output: output === "{}" ? "" : output, failures };
}
