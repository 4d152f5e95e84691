// Settings as plain data. Nothing is run: of a script, only what is written out is read.
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { isIndexable, languageOf } from "../../../languages/registry.js";
import { refuseDeepNesting } from "../../../platform/json.js";
import type { Table } from "./ban.js";

/** A value on several lines is a list. */
function parseIni(text: string): Table {
  const sections = text.replace(/^\s*[#;].*\n/gm, "").split(/^\[(.+)\][ \t]*$/m);
  const entriesIn = (body: string): [string, string[]][] =>
    [...body.matchAll(/^(\w+)[ \t]*[=:](.*(?:\n[ \t]+.*)*)/gm)].map(([, key = "", value = ""]) => [
      key,
      value
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    ]);
  return Object.fromEntries(
    sections.flatMap((name, at) => (at % 2 ? [[name, Object.fromEntries(entriesIn(sections[at + 1] ?? ""))]] : [])),
  );
}

/** Undefined for a file that cannot be read, which is its linter's to report. */
export async function parseSettings(path: string, text: string): Promise<unknown> {
  try {
    refuseDeepNesting(text);
    if (isIndexable(path)) return (await languageOf(path).loadParser()).exportedData?.(path, text);
    if (path.endsWith(".toml")) return parseToml(text);
    if (/\.(cfg|ini|importlinter)$/.test(path)) return parseIni(text);
    return /^\s*[{/]/.test(text) ? (parseJsonc(text) as unknown) : (parseYaml(text, { logLevel: "error" }) as unknown);
  } catch {
    return undefined;
  }
}
