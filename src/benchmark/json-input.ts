import path from "node:path";
import { jsonFences } from "../context/syntax/json-fences.js";
import { CmapError } from "../platform/errors.js";
import { readText, statOf } from "../platform/files.js";
import { refuseDeepNesting } from "../platform/json.js";
import { LIMITS } from "../platform/limits.js";
import type { Project } from "../platform/project.js";
import { tryJson } from "../platform/record.js";
import { readStdin } from "../platform/stdio.js";
import { lineAt } from "../platform/text.js";

export interface JsonValue {
  value: unknown;
  line: number;
}

/** Fixtures may lie outside the project. `-` is standard input. */
function readInput({ root, cwd }: Project, file: string): string {
  if (file === "-") return readStdin("The input", LIMITS.document);
  const found = [cwd, root]
    .map((folder) => path.resolve(folder, file.replaceAll("\\", "/")))
    .find((place) => statOf(place)?.isFile());
  const text = found && readText(found, LIMITS.document, file);
  if (text !== undefined) return text;
  const fix = "Check the path. `cmap benchmark mine --out FILE` writes fixtures from the project's commits.";
  throw new CmapError({ code: "no-such-file", message: "There is no such file.", path: file, fix });
}

/** The text with all but its JSON blanked, so that lines keep their numbers. */
function withoutProse(text: string, file: string): string {
  const fences = jsonFences(text, file).map((fence) => fence.text.split("\n"));
  const lines = text.split("\n").map((line, at) => (fences.length > 0 ? fences.map((own) => own[at]).join("") : line));
  return lines.map((line) => (/^\s*(#|\/\/)/.test(line) ? "" : line.replace(/^\uFEFF/, ""))).join("\n");
}

/** The values of a file with one on each line, or the items of a file that is one JSON value. */
export function readJsonValues(project: Project, file: string): JsonValue[] {
  const text = withoutProse(readInput(project, file), file);
  refuseDeepNesting(text, file);
  const whole = tryJson(text);
  if (whole !== undefined) {
    const starts = Array.isArray(whole) ? [...text.matchAll(/(?<!\\)"task"\s*:/gi)] : [];
    const values: unknown[] = Array.isArray(whole) ? whole : [whole];
    return values.map((value, at) => ({ value, line: lineAt(text, starts[at]?.index ?? text.search(/\S/)) }));
  }
  return text.split("\n").flatMap((row, at) => {
    if (row.trim() === "") return [];
    const value = tryJson(row.trim().replace(/,$/, ""));
    if (value !== undefined) return { value, line: at + 1 };
    const fix = "Write one JSON object on each line, with double quotes.";
    throw new CmapError({ code: "bad-json", message: "This line is not valid JSON.", path: file, line: at + 1, fix });
  });
}
