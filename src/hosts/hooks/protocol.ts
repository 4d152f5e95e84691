// How an adapter describes its host's hooks, and the shapes that several hosts share.
import type { HookEvent } from "../names.js";

/** What cmap has to say, before it is put into a host's words. There is no way to say "allow". */
export interface Reply {
  /** For the model. */
  context?: string;
  /** For the user. */
  message?: string;
  verdict?: { decision: "deny" | "ask"; reason: string };
}

export interface Subscription {
  /** The host's name for the event. */
  name: string;
  event: HookEvent;
  matcher?: string;
  /** Its reply can hand text to the model. */
  informs?: true;
  /** Its reply can put a question to the user. */
  asks?: true;
}

/** The keys under which hosts take a hook's command line, by where it runs. The first that a hook has counts. */
export const LINE_KEYS = { posix: ["bash", "command"], windows: ["powershell", "commandWindows", "command"] } as const;

export type Lines = Partial<Record<(typeof LINE_KEYS)[keyof typeof LINE_KEYS][number], string>>;

export interface Protocol {
  /** The project file that lists the hooks. */
  settings: string;
  /** The keys that such a file needs beside `hooks`. */
  preamble?: Record<string, unknown>;
  /** The command lines for what follows `cmap hooks`. */
  lines(args: string): Lines;
  /** One item of an event's list in that file. */
  entry(lines: Lines, matcher?: string): object;
  /** The setting in that file that turns every hook off. */
  offSwitch?: { key: string[]; value: boolean };
  /** `install` also leaves a copy of the hooks in `.context/hooks/`, as cmap 0.2 did. */
  hasTemplates?: true;
  /** The file in `.context/hooks/` that `hooks render` writes, if it is not to write the settings. */
  renderedFile?: string;
  /** What the user must do before the hooks run. */
  approval?: string;
  /** What to say where the project is in a subfolder, if the host then misses the settings. */
  inSubfolder?: string;
  subscriptions: Subscription[];
  /** SessionStart comes again after compaction. */
  restarts: boolean;
  /** A key that marks a payload as this host's, where it also runs the hooks that are set up for Claude Code. */
  signature?: string;
  encode(name: string, reply: Reply): object;
}

/** What it takes to answer a host, however its events reach cmap. */
export type Events = Pick<Protocol, "subscriptions" | "restarts" | "encode">;

export type ToolKind = "shell" | "powerShell" | "write" | "read" | "search";
export type PayloadField = "session" | "cwd" | "prompt" | "paths" | "command" | "pattern" | "folder";

/** A host's words in a payload. Hosts run one another's hooks, so every payload is read in all dialects. */
export interface Dialect {
  tools: Partial<Record<ToolKind, string[]>>;
  /** Keys beyond those of the hosts listed before it. */
  keys?: Partial<Record<PayloadField, string[]>>;
  /** What the host puts before the user's own words. */
  beforePrompt?: RegExp;
}

export const TIMEOUT_SECONDS = 10;

/** The entry that most hosts take: a matcher over a list of handlers. */
export function groupEntry(lines: Lines, matcher?: string, handler: object = { timeout: TIMEOUT_SECONDS }): object {
  return { matcher, hooks: [{ type: "command", ...lines, ...handler }] };
}

export function withContext(hookEventName: string, { context, message }: Reply): object {
  const hookSpecificOutput = context ? { hookEventName, additionalContext: context } : undefined;
  return { systemMessage: message, hookSpecificOutput };
}

export function withPermission(hookEventName: string, reply: Reply): object {
  if (!reply.verdict) return withContext(hookEventName, reply);
  const { decision, reason } = reply.verdict;
  return { hookSpecificOutput: { hookEventName, permissionDecision: decision, permissionDecisionReason: reason } };
}

export function standardEvents(before: Partial<Subscription>, after: string): Subscription[] {
  return [
    { name: "SessionStart", event: "SessionStart", informs: true },
    { name: "SubagentStart", event: "SubagentStart", informs: true },
    { name: "UserPromptSubmit", event: "UserPromptSubmit", informs: true },
    { name: "PreToolUse", event: "PreToolUse", informs: true, ...before },
    { name: "PostToolUse", event: "PostToolUse", informs: true, matcher: after },
    { name: "PreCompact", event: "PreCompact" },
    { name: "Stop", event: "Stop" },
  ];
}

/** The host's subscription of this name, which may be the host's own or cmap's, in any case. */
export function subscriptionOf({ subscriptions }: Events, name: string): Subscription | undefined {
  const plain = (words: string): string => words.toLowerCase().replace(/[-_\s]/g, "");
  const wanted = plain(name);
  return (
    subscriptions.find((each) => plain(each.name) === wanted) ??
    subscriptions.find((each) => plain(each.event) === wanted)
  );
}
