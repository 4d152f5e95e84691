// What each host calls its events, and how it wants to be answered.
import type { HookEvent, HookHost } from "../names.js";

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

export interface Protocol {
  /** The project file that lists the hooks. */
  settings: string;
  subscriptions: Subscription[];
  /** SessionStart comes again after compaction. */
  restarts: boolean;
  encode(name: string, reply: Reply): object;
}

function withContext(hookEventName: string, { context, message }: Reply): object {
  const hookSpecificOutput = context ? { hookEventName, additionalContext: context } : undefined;
  return { systemMessage: message, hookSpecificOutput };
}

function withPermission(hookEventName: string, reply: Reply): object {
  if (!reply.verdict) return withContext(hookEventName, reply);
  const { decision, reason } = reply.verdict;
  return { hookSpecificOutput: { hookEventName, permissionDecision: decision, permissionDecisionReason: reason } };
}

function lifecycle(before: Partial<Subscription>, after: string): Subscription[] {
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

const CLAUDE_WRITERS = "Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell";

export const PROTOCOLS: Record<HookHost, Protocol> = {
  claude: {
    settings: ".claude/settings.json",
    subscriptions: lifecycle({ matcher: `Read|Grep|${CLAUDE_WRITERS}`, asks: true }, CLAUDE_WRITERS),
    restarts: true,
    encode: (name, reply) => ({
      // The older form of a denial, which cmap 0.2 gave and Claude Code still takes.
      ...(reply.verdict?.decision === "deny" && { decision: "block", reason: reply.verdict.reason }),
      ...withPermission(name, reply),
    }),
  },
  codex: {
    settings: ".codex/hooks.json",
    subscriptions: lifecycle({ matcher: "Bash|apply_patch" }, "Bash|apply_patch"),
    restarts: true,
    encode: withPermission,
  },
  gemini: {
    settings: ".gemini/settings.json",
    subscriptions: [
      { name: "SessionStart", event: "SessionStart", informs: true },
      { name: "BeforeAgent", event: "UserPromptSubmit", informs: true },
      { name: "BeforeTool", event: "PreToolUse", asks: true, matcher: "^(write_file|replace|run_shell_command)$" },
      {
        name: "AfterTool",
        event: "PostToolUse",
        informs: true,
        matcher: "^(read_file|read_many_files|grep_search|write_file|replace|run_shell_command)$",
      },
      // With the trigger "auto" it fires on every turn, before Gemini has looked whether to compress.
      { name: "PreCompress", event: "PreCompact", matcher: "manual" },
      { name: "AfterAgent", event: "Stop" },
    ],
    restarts: false,
    encode(name, reply) {
      const { verdict } = reply;
      if (!verdict) return withContext(name, reply);
      return verdict.decision === "ask" ? { ...verdict, systemMessage: verdict.reason } : verdict;
    },
  },
  cursor: {
    settings: ".cursor/hooks.json",
    subscriptions: [
      { name: "sessionStart", event: "SessionStart", informs: true },
      { name: "beforeSubmitPrompt", event: "UserPromptSubmit" },
      { name: "preToolUse", event: "PreToolUse", matcher: "Write|Delete" },
      { name: "beforeShellExecution", event: "PreToolUse", asks: true },
      { name: "postToolUse", event: "PostToolUse", informs: true, matcher: "Read|Grep|Write|Delete|Shell" },
      { name: "preCompact", event: "PreCompact" },
      { name: "stop", event: "Stop" },
    ],
    restarts: false,
    // Cursor's stop can only start another turn, so a message for the user has nowhere to go.
    encode: (_, { context, verdict }) =>
      verdict
        ? { permission: verdict.decision, user_message: verdict.reason, agent_message: verdict.reason }
        : { additional_context: context },
  },
};

/** The host's subscription of this name, which may be the host's own or cmap's, in any case. */
export function subscriptionOf(host: HookHost, name: string): Subscription | undefined {
  const wanted = name.toLowerCase().replace(/[-_\s]/g, "");
  const { subscriptions } = PROTOCOLS[host];
  return (
    subscriptions.find((each) => each.name.toLowerCase() === wanted) ??
    subscriptions.find((each) => each.event.toLowerCase() === wanted)
  );
}
