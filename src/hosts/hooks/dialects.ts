// The words of every host's dialect, taken together.
import { ADAPTERS } from "../adapters/index.js";
import type { PayloadField, ToolKind } from "./protocol.js";

const DIALECTS = Object.values(ADAPTERS).flatMap(({ dialect }) => dialect ?? []);

export function keysFor(field: PayloadField): string[] {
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
