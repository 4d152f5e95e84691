import { CmapError } from "../../platform/errors.js";
import { isRecord, tryJson } from "../../platform/record.js";
import { bothEnds, shellQuote } from "../../platform/text.js";
import { ADAPTERS, HOOK_HOSTS, type HookHost } from "../adapters/index.js";
import type { PayloadField, ToolKind } from "./protocol.js";

// The words of every host's dialect, taken together.

const DIALECTS = Object.values(ADAPTERS).flatMap(({ dialect }) => dialect ?? []);

function keysFor(field: PayloadField): string[] {
  return DIALECTS.flatMap(({ keys }) => keys?.[field] ?? []);
}

/** Versions of one host spell a tool `StrReplace` or `str_replace`, `Delete` or `delete_file`. */
function plain(tool: string): string {
  return tool.toLowerCase().replace("_file", "").replaceAll("_", "");
}

export function kindOfTool(name: string): ToolKind | undefined {
  const wanted = plain(name);
  const kinds = DIALECTS.flatMap(({ tools }) => Object.entries(tools) as [ToolKind, string[]][]);
  return kinds.find(([, names]) => names.some((known) => plain(known) === wanted))?.[0];
}

type Fields = Record<string, unknown>;

export interface ToolCall {
  name: string;
  /** The files that it names, as the host spelled them. */
  paths: string[];
  /** A shell command or a patch. */
  command?: string;
  pattern?: string;
  /** Where the command starts, if not in the session's folder. */
  folder?: string;
}

export interface ToolResult {
  failed: boolean;
  /** The start and the end of what it printed. */
  output: string;
}

/** What cmap reads of any host's payload. Hosts add keys often, so the rest is ignored. */
export interface Payload {
  eventName?: string;
  session?: string;
  /** Absent for the main agent. */
  agent?: string;
  cwd?: string;
  /** Why a session starts: startup, resume, clear or compact. */
  source?: string;
  prompt?: string;
  tool?: ToolCall;
  /** After a tool has run, unless a person stopped it. */
  result?: ToolResult;
  /** Who sent it, if it came to a hook that was set up for Claude Code. */
  sender?: HookHost;
}

function valueOf(fields: Fields, key: string): unknown {
  return fields[key] ?? fields[key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())];
}

/** The strings under these keys, in snake or camel case, each given alone or in a list. */
function textsOf(fields: Fields, keys: string[]): string[] {
  const values = keys.flatMap((key) => valueOf(fields, key));
  return values.filter((value): value is string => typeof value === "string" && value !== "");
}

/** Some hosts send an object as its JSON. */
function parsed(value: unknown): unknown {
  return (typeof value === "string" && value.startsWith("{") ? tryJson(value) : undefined) ?? value;
}

function toolCallOf(fields: Fields): ToolCall | undefined {
  // An event about the shell alone has the command at the top, and no tool.
  const [name = typeof fields.command === "string" ? "Shell" : undefined] = textsOf(fields, ["tool_name"]);
  if (name === undefined) return undefined;
  const given = parsed(valueOf(fields, "tool_input") ?? valueOf(fields, "tool_args"));
  const input = isRecord(given) ? given : { command: given ?? fields.command };
  const parts = textsOf(input, keysFor("command"));
  const isArgv = Array.isArray(input.command);
  return {
    name,
    paths: textsOf(input, keysFor("paths")),
    command: isArgv ? parts.map(shellQuote).join(" ") : parts[0],
    pattern: textsOf(input, keysFor("pattern"))[0],
    folder: textsOf(input, keysFor("folder"))[0],
  };
}

const READ_OF_OUTPUT = 4000;
const OUTPUT_KEYS = ["error", "error_message", "llmContent", "text_result_for_llm", "output", "stdout", "stderr"];
const EXIT_CODE = /^(?:Exit code|Process exited with code|<[\w: ]{1,60} with exit code):? (-?\d+)>?\s*$/im;

/** Hosts give the exit code as a key, as a line of the output, or by an event of its own. */
function toolResultOf(fields: Fields): ToolResult | undefined {
  const given = parsed(valueOf(fields, "tool_response") ?? valueOf(fields, "tool_result") ?? fields.tool_output);
  const response = { ...fields, ...(isRecord(given) ? given : { output: given }) };
  if (response.is_interrupt === true || response.interrupted === true) return undefined;
  const output = bothEnds(textsOf(response, OUTPUT_KEYS).join("\n"), READ_OF_OUTPUT);
  const code = valueOf(response, "exit_code") ?? EXIT_CODE.exec(output)?.[1] ?? 0;
  return { failed: Number(code) !== 0 || /failure$/i.test(textsOf(fields, ["hook_event_name"]).join()), output };
}

function usersWords(prompt: string | undefined): string | undefined {
  return DIALECTS.reduce((text, { beforePrompt }) => (beforePrompt ? text?.replace(beforePrompt, "") : text), prompt);
}

/** Reads a host's payload from its JSON. Nothing at all is an empty payload. */
export function parsePayload(json: string): Payload {
  // The parser's own message quotes the input, which may be a prompt.
  const fields = tryJson(json.trim() || "{}");
  if (!isRecord(fields)) {
    const fix = "Pipe in the JSON that the host sends, or try: cmap hooks test";
    throw new CmapError({ code: "bad-payload", message: "The hook's input is not a JSON object.", fix });
  }
  const text = (...keys: string[]): string | undefined => textsOf(fields, keys)[0];
  return {
    eventName: text("hook_event_name"),
    session: text(...keysFor("session")),
    agent: text("agent_id"),
    cwd: text(...keysFor("cwd")),
    source: text("source"),
    prompt: usersWords(text(...keysFor("prompt"))),
    tool: toolCallOf(fields),
    result: toolResultOf(fields),
    sender: HOOK_HOSTS.find((host) => ADAPTERS[host].hooks.signature && text(ADAPTERS[host].hooks.signature)),
  };
}
