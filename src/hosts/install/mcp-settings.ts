import { isDeepStrictEqual } from "node:util";
import { parse as parseToml, TomlError } from "smol-toml";
import { CmapError } from "../../platform/errors.js";
import type { McpFile } from "../adapter.js";
import { MCP_COMMANDS, type McpCommand } from "../command-lines.js";
import { Settings } from "./jsonc.js";
import { appendBlock, removeBlock } from "./rules-block.js";

const isToml = ({ path }: McpFile): boolean => path.endsWith(".toml");

function tomlTable(file: McpFile, command: readonly string[]): string {
  const lines = Object.entries(file.entry(command)).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return [`[${file.key}.cmap]`, ...lines].join("\n");
}

function readToml(text: string, { path }: McpFile): Record<string, unknown> {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const message = `cmap cannot add its server here: ${error.message.split("\n")[0]}.`;
    const fix = "Correct the file, or add the server by hand; cmap has left it as it was.";
    throw new CmapError({ code: "bad-settings", message, path, line: error.line, fix });
  }
}

/** The server called cmap: none, one that cmap wrote (by which cmap it starts), or the user's own. */
export function serverIn(text: string, file: McpFile): McpCommand | "custom" | undefined {
  const servers = isToml(file) ? readToml(text, file)[file.key] : new Settings(text, file.path).get([file.key]);
  // The parsers' objects have no prototype, and their clones do.
  const entry = structuredClone((servers as Record<string, unknown> | undefined)?.cmap);
  if (entry === undefined) return undefined;
  return (
    (Object.keys(MCP_COMMANDS) as McpCommand[]).find((kind) =>
      isDeepStrictEqual(entry, file.entry(MCP_COMMANDS[kind])),
    ) ?? "custom"
  );
}

/** The text without the server that cmap wrote; undefined if that was all that it held. */
export function withoutServer(text: string, file: McpFile): string | undefined {
  const kind = serverIn(text, file);
  if (kind === undefined || kind === "custom") return text;
  if (isToml(file)) {
    const table = tomlTable(file, MCP_COMMANDS[kind]);
    const start = text.indexOf(table);
    return start < 0 ? text : removeBlock(text, start, start + table.length);
  }
  const settings = new Settings(text, file.path);
  settings.remove([file.key, "cmap"]);
  return settings.remainder;
}

/** Adds the server. One that the user has changed stays as it is. */
export function withServer(text: string, file: McpFile, kind: McpCommand): string {
  const present = serverIn(text, file);
  // The local form finds a global cmap too.
  if (present === "custom" || present === "local" || present === kind) return text;
  const wanted = present === "shOnly" ? "local" : kind;
  const rest = withoutServer(text, file) ?? "";
  if (serverIn(rest, file)) return text;
  if (isToml(file)) {
    const added = appendBlock(rest, tomlTable(file, MCP_COMMANDS[wanted]));
    readToml(added, file);
    return added;
  }
  const settings = new Settings(rest, file.path);
  settings.add([file.key, "cmap"], file.entry(MCP_COMMANDS[wanted]));
  return settings.text;
}
