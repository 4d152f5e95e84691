// What each event adds in the modes assist and strict. Each loads only its own code.
import type { IsLoaded } from "../../briefing/facts/select.js";
import { trustOf } from "../../context/layout.js";
import { isWorkTreeTop } from "../../platform/git-folder.js";
import type { Project } from "../../platform/project.js";
import type { HookEvent } from "../names.js";
import type { Activity } from "./activity.js";
import { type Payload, kindOfTool } from "./payload.js";
import type { Events, Reply, Subscription } from "./protocol.js";
import type { Session } from "./session.js";
import { OPENED } from "./told.js";

/** One run of a hook, as its handlers see it. */
export interface HookRun {
  project: Project;
  protocol: Events;
  subscription: Subscription;
  payload: Payload;
  activity: Activity;
  session: Session;
  /** Which facts the host shows by itself. */
  isLoaded?: IsLoaded;
  /** Starts the background index of this project or another, if it is not about to run already. */
  refreshIndex: (root?: string) => Promise<void>;
  /** Queues a write that the reply does not depend on: if it fails or must wait, the reply still goes out. */
  afterwards: (write: () => unknown) => void;
}

/** Why a session is owed an opening. */
const OWED = { start: "started", compaction: "compacted" };
const LONGEST_PATTERN = 200;
const DECLARING = /^((export|default|async|function|class|interface|type|enum|const|let|var|new)(\s|\\s[+*]?)+)+/;

/** The one name that a search pattern looks for, as in `\bparse\(` or `function parse`. */
function symbolOf(pattern: string): string | undefined {
  if (pattern.length > LONGEST_PATTERN) return undefined;
  const bare = pattern.replace(/\\[b<>]|^\^/g, "").replace(DECLARING, "");
  return /^(?:<|\\?\.)?([A-Za-z_$][\w$]{2,}(?:\\?\.[\w$]+)?)(?:\\s\*)?(?:\\?\()?$/.exec(bare)?.[1]?.replace("\\", "");
}

/** What a person changed between two turns is not the agent's doing. */
function startWork({ project, session, afterwards }: HookRun): void {
  afterwards(async () => (await import("./reviewed-files.js")).noteReviewedFiles(project.root, session));
}

async function onStop(run: HookRun): Promise<Reply> {
  const { noteReviewedFiles, reviewedChangesText } = await import("./reviewed-files.js");
  const changes = reviewedChangesText(await noteReviewedFiles(run.project.root, run.session));
  const doubts = await (await import("./stop.js")).stopMessage(run);
  return { message: [changes, doubts].filter(Boolean).join("\n") || undefined };
}

async function onStart(run: HookRun): Promise<Reply> {
  const { project, payload, session } = run;
  if (payload.source !== "resume") session.forget();
  await run.refreshIndex();
  run.afterwards(() => session.pruneOthers());
  // A compaction comes in the middle of the agent's work.
  if (payload.source !== "compact") startWork(run);
  if (!run.subscription.informs) {
    session.claim([OWED.start]);
    return {};
  }
  const saved = payload.source === "compact" ? session.note("compacted") : undefined;
  return { context: await (await import("./opening.js")).openingText(project, session, saved, run.isLoaded) };
}

async function beforeCompaction({ session, protocol }: HookRun): Promise<Reply> {
  (await import("./opening.js")).saveWork(session);
  session.forget();
  if (!protocol.restarts) session.claim([OWED.compaction]);
  return {};
}

/** The opening, at the next event that can carry it, where a host takes none at a start, a compaction or a subagent's start. */
export async function lateOpening(run: HookRun): Promise<string | undefined> {
  const { project, payload, session, protocol, subscription } = run;
  if (protocol.restarts || !subscription.informs || subscription.event.endsWith("Start")) return undefined;
  const told = session.told();
  const isDue = !told.has(OPENED) && (told.has(OWED.start) || told.has(OWED.compaction) || payload.agent !== undefined);
  // Of hooks that run side by side, one gives it.
  if (!isDue || session.claim([OPENED]).size === 0) return undefined;
  const saved = told.has(OWED.compaction) ? session.note("compacted") : undefined;
  return (await import("./opening.js")).openingText(project, session, saved, run.isLoaded);
}

async function onPrompt(run: HookRun): Promise<Reply> {
  startWork(run);
  const { promptBrief } = await import("./prompt.js");
  const correction = (await import("./corrections.js")).correctionIn(run.payload.prompt ?? "");
  const ask = correction && (await (await import("./leads.js")).noteCorrection(run, correction));
  return { context: [await promptBrief(run, { isCorrection: !!correction }), ask].filter(Boolean).join("\n") };
}

async function afterToolUse(run: HookRun): Promise<Reply> {
  const { context } = await onToolUse(run);
  const { tool, result } = run.payload;
  if (!tool?.command || !result || !/shell/i.test(kindOfTool(tool.name) ?? "")) return { context };
  const ask = await (await import("./command-runs.js")).watchCommand(run, tool.command, result);
  return { context: [context, ask].filter(Boolean).join("\n") };
}

async function factsOn(run: HookRun, files: string[]): Promise<string> {
  const outside = [...run.activity.writesOutside, ...run.activity.readsOutside];
  const own = files.length > 0 && (await (await import("./file-facts.js")).fileFacts(run, files));
  const mayBeNested = outside.length > 0 && !isWorkTreeTop(run.project.root);
  const outer = mayBeNested && (await (await import("./outer-facts.js")).outerFacts(run, outside));
  return [own, outer].filter(Boolean).join("\n");
}

async function onToolUse(run: HookRun): Promise<Reply> {
  const { session, protocol, subscription, activity } = run;
  const inCode = (files: string[]): string[] => files.filter((file) => file !== "." && !trustOf(file));
  const [reads, writes] = [inCode(activity.reads), inCode(activity.writes)];
  if (subscription.event === "PostToolUse") {
    run.afterwards(() => session.addFiles("edited", writes));
    if (writes.length > 0 || activity.movesTree) await run.refreshIndex();
  }
  if (!subscription.informs) return {};
  const facts = await factsOn(run, [...writes, ...reads]);
  // Where a host reports a call twice, only the first report that can be answered counts.
  const first = protocol.subscriptions.find(({ event, informs }) => informs && event.endsWith("ToolUse"));
  if (subscription !== first) return { context: facts };
  run.afterwards(() => session.addFiles("read", reads));
  const symbol = activity.searches.map(symbolOf).find(Boolean);
  const note = symbol && (await (await import("./symbol.js")).symbolNote(run, symbol));
  return { context: [facts, note].filter(Boolean).join("\n") };
}

export const EVENT_HANDLERS: Record<HookEvent, (run: HookRun) => Promise<Reply>> = {
  SessionStart: onStart,
  SubagentStart: async ({ project, session, isLoaded }) => ({
    context: await (await import("./opening.js")).openingText(project, session, undefined, isLoaded),
  }),
  UserPromptSubmit: onPrompt,
  PreToolUse: onToolUse,
  PostToolUse: afterToolUse,
  PreCompact: beforeCompaction,
  Stop: onStop,
};
