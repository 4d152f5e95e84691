// Splices front matter in place: dumping the YAML again would reformat the author's file.
// Every function takes and returns a doc's whole text with `\n` line ends. `keys` is a path such as
// ["relations", "depends_on"], matched in any spelling.
import { isCollection, isMap, isPair, isScalar, isSeq, type Node, type Pair, type YAMLMap } from "yaml";
import { CmapError } from "../../platform/errors.js";
import { lineAt, splice } from "../../platform/text.js";
import { splitList } from "../syntax/fields.js";
import { splitFrontMatter } from "../syntax/front-matter.js";
import { keyOf, parseYamlTree } from "../syntax/yaml.js";

/** A doc's text, and its path for errors. */
export interface Source {
  path: string;
  text: string;
}

/** A value to write. A list goes on one line if `flow`, else one item to a line. `bare` gets no quotes. */
type Value = string | number | { bare: string } | { items: string[]; flow?: boolean };

interface Found {
  /** The deepest map on the way, and the keys that are still missing below it. */
  map?: YAMLMap;
  missing: string[];
  /** The last pair found: the one asked for, or a parent with no map as its value. */
  pair?: Pair;
  /** The offset of the closing `---`. */
  end: number;
}

/** Text as a YAML scalar that every parser reads as that text, in a flow list too. */
export function yamlScalar(value: string | number): string {
  if (typeof value === "number") return String(value);
  const plain =
    /^\p{L}[\p{L}\p{N} _./^*@+-]*$/u.test(value) && !/ $|^(y|n|yes|no|on|off|true|false|null)$/i.test(value);
  return plain
    ? value
    : JSON.stringify(value).replace(
        /[\x7f-\x9f\u2028\u2029\ufeff]/g,
        (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, "0")}`,
      );
}

/** What follows `key:` for the missing `keys` and the value below them. */
function render(keys: string[], value: Value, indent: string | undefined): string {
  const [key, ...rest] = keys;
  if (key !== undefined) {
    if (indent === undefined) return ` { ${yamlScalar(key)}:${render(rest, value, undefined)} }`;
    return `\n${indent}  ${yamlScalar(key)}:${render(rest, value, `${indent}  `)}`;
  }
  if (typeof value !== "object") return ` ${yamlScalar(value)}`;
  if ("bare" in value) return ` ${value.bare}`;
  const items = value.items.map(yamlScalar);
  if (value.flow || indent === undefined || items.length === 0) return ` [${items.join(", ")}]`;
  return items.map((item) => `\n${indent}  - ${item}`).join("");
}

function startOf(node: unknown): number {
  return isPair(node) ? startOf(node.key) : ((node as Node | null)?.range?.[0] ?? 0);
}

/** Where a node's own text ends, before any comment or blank line. */
function endOf(text: string, node: unknown): number {
  if (isPair(node)) return isBlank(node.value) ? text.indexOf(":", endOf(text, node.key)) + 1 : endOf(text, node.value);
  if (isCollection(node) && !node.flow) return endOf(text, node.items.at(-1));
  return text.slice(0, (node as Node | null)?.range?.[1]).trimEnd().length;
}

function isBlank(node: unknown): boolean {
  return node === null || (isScalar(node) && node.range?.[0] === node.range?.[1]);
}

const lineStart = (text: string, at: number): number => text.lastIndexOf("\n", at - 1) + 1;
const lineEnd = (text: string, at: number): number => text.indexOf("\n", at);
const indentAt = (text: string, at: number): string => " ".repeat(at - lineStart(text, at));

/** All of such a file is what front matter is to a doc. */
export const isYamlFile = (path: string): boolean => path.endsWith(".yml");

function find({ text, path }: Source, keys: string[]): Found {
  const yaml = isYamlFile(path) ? text : (splitFrontMatter(text, path)?.yaml ?? "");
  const top = parseYamlTree(yaml, path).contents;
  let map = isMap(top) ? top : undefined;
  for (const [at, key] of keys.entries()) {
    const pair = map?.items.find((item) => isScalar(item.key) && keyOf(String(item.key.value)) === keyOf(key));
    if (!pair) return { map, missing: keys.slice(at), end: yaml.length };
    if (at === keys.length - 1 || !isMap(pair.value))
      return { map, pair, missing: keys.slice(at + 1), end: yaml.length };
    map = pair.value;
  }
  throw new Error("A front matter edit needs a key.");
}

export function cannotEdit({ text, path }: Source, offset: number, message: string, fix: string): CmapError {
  return new CmapError({ code: "cannot-edit", message, path, line: lineAt(text, offset), fix });
}

function oddlyWritten(source: Source, pair: Pair): CmapError {
  const message = `"${String(pair.key)}" is written in a form that cmap cannot edit safely.`;
  return cannotEdit(source, startOf(pair), message, "Write it as a plain list or value, with no YAML alias.");
}

function put(source: Source, { map, pair, missing, end }: Found, value: Value): string {
  const { text } = source;
  if (pair) {
    if (missing.length > 0 && textsOf(source, pair).length > 0) throw oddlyWritten(source, pair);
    const colon = text.indexOf(":", endOf(text, pair.key)) + 1;
    const rendered = render(missing, value, map?.flow ? undefined : indentAt(text, startOf(pair)));
    const stop = endOf(text, pair);
    // A comment after the old value stays on the key's line.
    if (rendered.startsWith("\n"))
      return splice(text, colon, lineEnd(text, stop), text.slice(stop, lineEnd(text, stop)) + rendered);
    return splice(text, colon, stop, rendered);
  }
  const [key = "", ...rest] = missing;
  const entry = (indent?: string): string => `${yamlScalar(key)}:${render(rest, value, indent)}`;
  if (!map)
    return end === 0 && !isYamlFile(source.path)
      ? `---\n${entry("")}\n---\n${text}`
      : splice(text, end, end, `${entry("")}\n`);
  if (map.flow) return appendInFlow(text, map, entry());
  const indent = indentAt(text, startOf(map.items[0]));
  const at = lineEnd(text, endOf(text, map));
  return splice(text, at, at, `\n${indent}${entry(indent)}`);
}

function appendInFlow(text: string, collection: Node & { items: unknown[] }, addition: string): string {
  const last = collection.items.at(-1);
  const at = last ? endOf(text, last) : startOf(collection) + 1;
  return splice(text, at, at, last ? `, ${addition}` : addition);
}

function removeEntry(text: string, collection: Node & { items: unknown[]; flow?: boolean }, at: number): string {
  const [previous, entry, next] = [collection.items[at - 1], collection.items[at], collection.items[at + 1]];
  const [from, to] = [startOf(entry), endOf(text, entry)];
  if (!collection.flow)
    return splice(
      text,
      lineStart(text, text.slice(0, from + (isSeq(collection) ? 0 : 1)).trimEnd().length),
      lineEnd(text, to) + 1,
    );
  const comma = /^\s*,[ \t]*/.exec(text.slice(to))?.[0];
  if (comma && (next || !previous)) return splice(text, from, to + comma.length);
  const gap = previous ? text.slice(endOf(text, previous), from) : "#";
  return gap.includes("#") ? splice(text, from, to + (comma?.length ?? 0)) : splice(text, from - gap.length, to);
}

function textsOf(source: Source, pair: Pair): string[] {
  const { value } = pair;
  if (isBlank(value)) return [];
  if (isSeq(value)) return value.items.map((item) => (isScalar(item) ? String(item.value) : ""));
  if (!isScalar(value)) throw oddlyWritten(source, pair);
  const text = String(value.value);
  if (value.type?.startsWith("QUOTE")) return text ? [text] : [];
  return text === "~" || (text === "null" && keyOf(String(pair.key)) !== "aliases") ? [] : splitList(text);
}

/** Sets one value, or a whole list, adding the key and its parents where they are missing. */
export function setField(source: Source, keys: string[], value: Value): string {
  return put(source, find(source, keys), value);
}

/** Adds the items that a list lacks, in the list's own style. `flow` is the style of a new list. */
export function addToList(source: Source, keys: string[], items: string[], { flow = false } = {}): string {
  const { text } = source;
  const found = find(source, keys);
  const pair = found.missing.length === 0 ? found.pair : undefined;
  const present = pair ? textsOf(source, pair) : [];
  const added = [...new Set(items)].filter((item) => !present.includes(item));
  if (added.length === 0) return text;
  const list = pair?.value;
  if (!isSeq(list)) return put(source, found, { items: [...present, ...added], flow: flow || present.length > 0 });
  if (list.flow) return appendInFlow(text, list, added.map(yamlScalar).join(", "));
  const at = lineEnd(text, endOf(text, list));
  return splice(text, at, at, added.map((item) => `\n${indentAt(text, startOf(list))}- ${yamlScalar(item)}`).join(""));
}

/** Passes each item of a list through `change`, which gives its new text, or undefined to remove it. */
export function mapList(source: Source, keys: string[], change: (item: string) => string | undefined): string {
  const found = find(source, keys);
  if (!found.pair || found.missing.length > 0) return source.text;
  const before = textsOf(source, found.pair);
  const after = before.map(change);
  if (after.every((item, at) => item === before[at])) return source.text;
  if (!isSeq(found.pair.value))
    return put(source, found, { items: after.filter((item) => item !== undefined), flow: true });
  let { text } = source;
  for (const [at, item] of [...after.entries()].reverse()) {
    const list = item === before[at] ? undefined : find({ ...source, text }, keys).pair?.value;
    if (!isSeq(list)) continue;
    text =
      item === undefined
        ? removeEntry(text, list, at)
        : splice(text, startOf(list.items[at]), endOf(text, list.items[at]), yamlScalar(item));
  }
  return text;
}

export function removeField(source: Source, keys: string[]): string {
  const { map, pair, missing } = find(source, keys);
  return map && pair && missing.length === 0 ? removeEntry(source.text, map, map.items.indexOf(pair)) : source.text;
}

export function renameKey(source: Source, keys: string[], name: string): string {
  const { pair, missing } = find(source, keys);
  if (!pair || missing.length > 0) return source.text;
  return splice(source.text, startOf(pair), endOf(source.text, pair.key), yamlScalar(name));
}
