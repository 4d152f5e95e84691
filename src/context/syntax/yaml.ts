import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument, type Document, type Node } from "yaml";
import { CmapError } from "../../platform/errors.js";
import { LIMITS, tooDeep } from "../../platform/limits.js";
import { lineAt } from "../../platform/text.js";
import { refuseDenseFile, YAML_MARKS } from "./marks.js";

/** A YAML value with its line. Every scalar is the text as typed, so `1.10` and `no` survive. */
export type Field = { /** In a map, its key as typed. */ key?: string } & (
  | { kind: "text"; line: number; text: string; quoted: boolean }
  | { kind: "list"; line: number; items: Field[] }
  | { kind: "map"; line: number; entries: Map<string, Field> }
);

export type Fields = Map<string, Field>;

const MAX_ALIASES = 100;

/** One spelling for `depends-on`, `Depends On` and `dependsOn`. */
export function keyOf(name: string): string {
  return name
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

function badYaml(message: string, path: string, line: number, fix: string): CmapError {
  return new CmapError({ code: "bad-yaml", message, path, line, fix });
}

/** The parser recurses, so depth is checked before it runs. */
function refuseDeepNesting(source: string, path: string): void {
  let depth = 0;
  for (const match of source.matchAll(/"[^"\n]*"|[[\]{}]|^[ ?-]{200}(?<=[?-] )/gm)) {
    if (match[0] === "[" || match[0] === "{") depth++;
    else if (match[0] === "]" || match[0] === "}") depth = Math.max(0, depth - 1);
    if (depth > LIMITS.nesting || /^[ ?-]/.test(match[0])) throw tooDeep(path, lineAt(source, match.index));
  }
}

/** The syntax tree, for edits. Refuses broken YAML with its line. */
export function parseYamlTree(source: string, path: string, lineCounter = new LineCounter()): Document {
  refuseDenseFile(source, YAML_MARKS, path);
  refuseDeepNesting(source, path);
  const tree = parseDocument(source, { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter });
  const [error] = tree.errors;
  if (!error) return tree;
  const line = lineAt(source, Math.min(error.pos[0], source.trimEnd().length));
  const fix = 'Correct the YAML. Indent with spaces, and quote a value that holds ": " or starts with @ or a backtick.';
  throw badYaml(`Broken YAML: ${error.message}.`, path, line, fix);
}

/** Reads a YAML map. Keys are spelled by {@link keyOf}. */
export function parseYaml(source: string, path: string): Fields {
  const lines = new LineCounter();
  const tree = parseYamlTree(source, path, lines);
  const lineOf = (node: unknown, fallback: number): number => {
    const offset = (node as Node | null)?.range?.[0];
    return offset === undefined ? fallback : lines.linePos(offset).line;
  };
  let aliases = 0;

  function read(node: unknown, line: number, depth: number): Field {
    if (depth > LIMITS.nesting) throw tooDeep(path, line);
    if (isAlias(node)) {
      if (++aliases > MAX_ALIASES) {
        throw badYaml(`YAML aliases expand past the limit of ${MAX_ALIASES}.`, path, line, "Write the values out.");
      }
      const target = node.resolve(tree);
      if (target) return read(target, line, depth + 1);
      throw badYaml(`YAML reads *${node.source} as an alias.`, path, line, "Put a value that starts with * in quotes.");
    }
    if (isSeq(node))
      return { kind: "list", line, items: node.items.map((item) => read(item, lineOf(item, line), depth + 1)) };
    if (!isMap(node)) {
      const text = isScalar(node) && typeof node.value === "string" ? node.value : "";
      return { kind: "text", line, text, quoted: isScalar(node) && Boolean(node.type?.startsWith("QUOTE")) };
    }
    const entries: Fields = new Map();
    for (const { key, value } of node.items) {
      const keyLine = lineOf(key, line);
      const typed = isScalar(key) ? String(key.value) : "";
      const name = keyOf(typed);
      if (entries.has(name))
        throw badYaml(`The key "${name}" appears twice.`, path, keyLine, "Merge the two into one.");
      entries.set(name, { ...read(value, keyLine, depth + 1), key: typed });
    }
    return { kind: "map", line, entries };
  }

  const top = read(tree.contents, lineOf(tree.contents, 1), 0);
  if (top.kind === "map") return top.entries;
  if (top.kind === "text" && top.text === "") return new Map();
  throw badYaml("Expected `key: value` lines.", path, top.line, "Write each setting as `key: value`.");
}
