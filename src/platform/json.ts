import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { CmapError } from "./errors.js";
import { LIMITS, tooDeep } from "./limits.js";
import { lineAt } from "./text.js";

export function refuseDeepNesting(text: string, path?: string): void {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[[\]{}]/g)) {
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    if (depth > LIMITS.nesting) throw tooDeep(path, lineAt(text, index));
  }
}

/** Parses JSON, or refuses it with the line of the mistake. */
export function parseJson(text: string, where: { path?: string; exitCode?: 1 | 2 }): unknown {
  refuseDeepNesting(text, where.path);
  try {
    return JSON.parse(text);
  } catch {
    // JSON.parse does not always say where.
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const [first] = errors;
    const why = first ? printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&") : "unreadable";
    const line = lineAt(text, first?.offset ?? 0);
    const message = `Broken JSON${where.path ? "" : ` on line ${line}`}: ${why.toLowerCase()}.`;
    throw new CmapError({ code: "bad-json", message, line, fix: "Correct the JSON.", ...where });
  }
}

export function jsonText(value: unknown, mostLevels = Infinity): string {
  return `${mostLevels === Infinity ? JSON.stringify(value, null, 2) : laidOut(value, mostLevels, "")}\n`;
}

/** What is nested deeper than `levels` stands on one line. */
function laidOut(value: unknown, levels: number, indent: string): string {
  const isList = Array.isArray(value);
  const entries =
    typeof value === "object" && value ? Object.entries(value).filter(([, one]) => one !== undefined) : [];
  if (levels === 0 || entries.length === 0) return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = entries.map(
    ([key, one]) => `${inner}${isList ? "" : `${JSON.stringify(key)}: `}${laidOut(one, levels - 1, inner)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}
