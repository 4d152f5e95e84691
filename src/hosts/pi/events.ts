import os from "node:os";
import type { Relay, Sent } from "../relay.js";

/** The part of Pi's `ExtensionContext` that cmap uses. */
interface Context {
  cwd: string;
  hasUI: boolean;
  sessionManager: { getSessionId(): string };
  ui: { confirm(title: string, message: string): Promise<boolean>; notify(message: string, type: "warning"): void };
}

export interface PiEvents {
  on<Event>(name: string, handler: (event: Event, context: Context) => Promise<object | void>): void;
}

interface ToolEvent {
  toolName: string;
  input: Record<string, unknown>;
}

interface ResultEvent extends ToolEvent {
  content: { type: string; text?: string }[];
  structuredContent?: unknown;
  isError: boolean;
  /** Set where a script made the call, and the model does not see its result. */
  parentToolCallId?: string;
}

function from({ cwd, sessionManager }: Context): Sent {
  return { cwd, session_id: sessionManager.getSessionId() };
}

function callOf({ toolName, input }: ToolEvent): Partial<Sent> {
  // Pi's tools drop a leading `@`, and know `~`.
  const path =
    typeof input.path === "string" ? input.path.replace(/^@/, "").replace(/^~(?=\/)/, os.homedir) : undefined;
  return { tool_name: toolName, tool_input: { ...input, path } };
}

export function listen(pi: PiEvents, relay: Relay): void {
  pi.on("session_start", async ({ reason }: { reason?: string }, context) => {
    await relay("session_start", { ...from(context), source: reason === "reload" ? "resume" : reason });
  });
  pi.on("before_agent_start", async ({ prompt }: { prompt: string }, context) => {
    const { context: content } = await relay("before_agent_start", { ...from(context), prompt });
    return content ? { message: { customType: "cmap", content, display: false } } : undefined;
  });
  pi.on("tool_call", async (event: ToolEvent, context) => {
    const { verdict } = await relay("tool_call", { ...from(context), ...callOf(event) });
    if (!verdict) return undefined;
    const agreed = verdict.decision === "ask" && context.hasUI && (await context.ui.confirm("Run it?", verdict.reason));
    return agreed ? undefined : { block: true, reason: verdict.reason };
  });
  pi.on("tool_result", async (event: ResultEvent, context) => {
    const { content, structuredContent, isError, input, parentToolCallId } = event;
    if (parentToolCallId || (isError && !input.command)) return undefined;
    const tool_response = { output: content.map(({ text }) => text).join("\n"), exit_code: Number(isError) };
    const { context: text } = await relay("tool_result", { ...from(context), ...callOf(event), tool_response });
    // New content alone would drop the structured result.
    return text ? { content: [...content, { type: "text", text }], structuredContent } : undefined;
  });
  pi.on("session_compact", async (_, context) => void (await relay("session_compact", from(context))));
  pi.on("agent_end", async (_, context) => {
    const { message } = await relay("agent_end", from(context));
    if (message && context.hasUI) context.ui.notify(message, "warning");
  });
}
