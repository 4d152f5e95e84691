// What each event adds in the modes assist and strict. Each loads only its own code.
import { trustOf } from "../../context/layout.js";
import type { HookEvent } from "../names.js";
import type { Activity } from "./activity.js";
import type { Protocol, Reply, Subscription } from "./protocol.js";
import type { Turn } from "./turn.js";

export interface Moment {
  protocol: Protocol;
  subscription: Subscription;
  activity: Activity;
}

const LONGEST_PATTERN = 200;
const DECLARING = /^((export|default|async|function|class|interface|type|enum|const|let|var|new)(\s|\\s[+*]?)+)+/;

/** The one name that a search pattern looks for, as in `\bparse\(` or `function parse`. */
function symbolOf(pattern: string): string | undefined {
  if (pattern.length > LONGEST_PATTERN) return undefined;
  const bare = pattern.replace(/\\[b<>]|^\^/g, "").replace(DECLARING, "");
  return /^(?:<|\\?\.)?([A-Za-z_$][\w$]{2,}(?:\\?\.[\w$]+)?)(?:\\s\*)?(?:\\?\()?$/.exec(bare)?.[1]?.replace("\\", "");
}

async function opening(turn: Turn): Promise<Reply> {
  const { project, payload, session } = turn;
  if (payload.source !== "resume") session.forget();
  await turn.warm();
  turn.afterwards(() => session.pruneOthers());
  const saved = payload.source === "compact" ? session.note("compacted") : undefined;
  return { context: await (await import("./opening.js")).openingText(project, saved) };
}

async function beforeCompaction({ project, session }: Turn, { protocol }: Moment): Promise<Reply> {
  const { openingText, saveWork } = await import("./opening.js");
  const saved = saveWork(session);
  session.forget();
  return protocol.restarts ? {} : { context: await openingText(project, saved) };
}

async function tool(turn: Turn, { protocol, subscription, activity }: Moment): Promise<Reply> {
  const { session } = turn;
  const inCode = (files: string[]): string[] => files.filter((file) => file !== "." && !trustOf(file));
  const [reads, writes] = [inCode(activity.reads), inCode(activity.writes)];
  if (subscription.event === "PostToolUse") {
    turn.afterwards(() => session.addFiles("edited", writes));
    if (writes.length > 0 || activity.movesTree) await turn.warm();
  }
  if (!subscription.informs) return {};
  const files = [...writes, ...reads];
  const facts = files.length > 0 ? await (await import("./file-facts.js")).fileFacts(turn, files) : undefined;
  // Where a host reports a call twice, only the first report that can be answered counts.
  const first = protocol.subscriptions.find(({ event, informs }) => informs && event.endsWith("ToolUse"));
  if (subscription !== first) return { context: facts };
  turn.afterwards(() => session.addFiles("read", reads));
  const symbol = activity.searches.map(symbolOf).find(Boolean);
  const note = symbol && (await (await import("./symbol.js")).symbolNote(turn, symbol));
  return { context: [facts, note].filter(Boolean).join("\n") };
}

export const ASSISTANCE: Record<HookEvent, (turn: Turn, moment: Moment) => Promise<Reply>> = {
  SessionStart: opening,
  SubagentStart: async ({ project }) => ({ context: await (await import("./opening.js")).openingText(project) }),
  UserPromptSubmit: async (turn) => ({ context: await (await import("./prompt.js")).promptBrief(turn) }),
  PreToolUse: tool,
  PostToolUse: tool,
  PreCompact: beforeCompaction,
  Stop: async (turn) => ({ message: await (await import("./stop.js")).stopMessage(turn) }),
};
