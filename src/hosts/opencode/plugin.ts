// The entry that OpenCode loads. It calls every export as a plugin, so there is only one.
import { relayFor, type Sent, type Wiring } from "../relay.js";

/** The part of OpenCode's `PluginInput` that cmap uses. */
interface OpenCode {
  directory: string;
  client: { tui: { showToast(options: { body: { message: string; variant: "warning" } }): Promise<unknown> } };
}

interface Part {
  id: string;
  type: string;
  text?: string;
  /** Added by the host or a plugin, and hidden from the user. */
  synthetic?: boolean;
}

interface Call {
  tool: string;
  sessionID: string;
  args?: unknown;
}

interface BusEvent {
  type: string;
  properties: { sessionID?: string; info?: { id: string; parentID?: string } };
}

export default function cmap({ directory, client }: OpenCode, wiring?: Wiring): object {
  const relay = relayFor(wiring);
  if (!relay) return {};
  const opened = new Set<string>();
  /** A subagent is a session of its own. This gives the user's session for each. */
  const parents = new Map<string, string>();
  const from = (id: string): Sent => ({
    cwd: directory,
    session_id: parents.get(id) ?? id,
    agent_id: parents.has(id) ? id : undefined,
  });

  const contextFor = async (id: string, prompt: string): Promise<string | undefined> => {
    const isFirst = !opened.has(id);
    opened.add(id);
    if (parents.has(id)) return isFirst ? (await relay("subagent.created", from(id))).context : undefined;
    // OpenCode does not wait for what listens to its own event of this name, and sends none on resuming.
    if (isFirst) await relay("session.created", from(id));
    return (await relay("chat.message", { ...from(id), prompt })).context;
  };

  return {
    async "chat.message"(
      { sessionID }: { sessionID: string },
      { message, parts }: { message: { id: string }; parts: Part[] },
    ) {
      const last = parts.at(-1);
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      const text = last && (await contextFor(sessionID, typed.map((part) => part.text).join("\n")));
      if (!text) return;
      // Parts are kept in the order of their ids.
      const part = { id: `${last.id}cmap`, sessionID, messageID: message.id, type: "text", text, synthetic: true };
      parts.push(part);
    },
    async "tool.execute.before"({ tool, sessionID }: Call, { args }: { args: unknown }) {
      const { verdict } = await relay("tool.execute.before", { ...from(sessionID), tool_name: tool, tool_input: args });
      if (verdict) throw new Error(verdict.reason);
    },
    async "tool.execute.after"(
      { tool, sessionID, args }: Call,
      result?: { output?: string; metadata?: { exit?: unknown } },
    ) {
      if (typeof result?.output !== "string") return;
      const tool_response = { output: result.output, exit_code: result.metadata?.exit };
      const call = { tool_name: tool, tool_input: args, tool_response };
      const { context } = await relay("tool.execute.after", { ...from(sessionID), ...call });
      if (context) result.output += `\n\n${context}`;
    },
    async event({ event: { type, properties } }: { event: BusEvent }) {
      const { info, sessionID } = properties;
      if (type === "session.created" && info?.parentID) parents.set(info.id, from(info.parentID).session_id);
      if (!sessionID) return;
      if (type === "session.compacted") await relay(type, from(sessionID));
      if (type !== "session.idle" || parents.has(sessionID)) return;
      const { message } = await relay(type, from(sessionID));
      if (message) await client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => undefined);
    },
  };
}
