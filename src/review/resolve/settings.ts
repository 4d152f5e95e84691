// Merges front matter, or policy.yml. A key that only one branch changed keeps that branch's lines, comments and all.
import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar } from "yaml";
import { addToList, isYamlFile, mapList, removeField, setField, type Source } from "../../context/edit/front-matter.js";
import { splitList } from "../../context/syntax/fields.js";
import { keyOf, parseYaml, parseYamlTree } from "../../context/syntax/yaml.js";
import { CmapError } from "../../platform/errors.js";
import { unique } from "../../platform/order.js";
import { isRecord } from "../../platform/record.js";
import { lineAt } from "../../platform/text.js";
import { withMarkers } from "./markers.js";
import { each, mergeSets, pick, swapped, type Remarks, type Three } from "./three-way.js";

interface Setting {
  name: string;
  text: string;
  value: unknown;
}

/** These may be written as `a, b`. */
const LISTS = /^(paths|aliases|tags|keywords|modules|supersedes|applies_to|symbols|relations)$/;
/** These say who, when or why, or are counted from the code. Either value is true. */
const EITHER = /^(id|module|name|date|updated_at|source|source_commit|activity|confidence|relation_explanations)$/;

function settingsOf(yaml: string, path: string): Map<string, Setting> {
  // This refuses what the store would, such as a key that appears twice.
  parseYaml(yaml, path);
  const tree = parseYamlTree(yaml, path);
  const top = tree.contents;
  if (yaml.trim() === "") return new Map();
  if (!isMap(top) || top.flow) throw new CmapError({ code: "bad-yaml", message: "Expected `key: value` lines.", path });
  const lines = yaml.trimEnd().split("\n");
  const values = tree.toJS() as Record<string, unknown>;
  const keys = top.items.flatMap(({ key }) => (isScalar(key) ? [key] : []));
  const starts = keys.map(({ range }, at) => {
    const above = lines.slice(0, lineAt(yaml, range?.[0] ?? 0) - 1);
    return at === 0 ? 0 : above.findLastIndex((line) => !/^(#|\s*$)/.test(line)) + 1;
  });
  return new Map(
    keys.map((key, at) => {
      const name = String(key.value);
      return [keyOf(name), { name, text: lines.slice(starts[at], starts[at + 1]).join("\n"), value: values[name] }];
    }),
  );
}

function itemsOf(value: unknown = ""): string[] | undefined {
  if (typeof value === "string" || value === null) return splitList(value ?? "");
  return Array.isArray(value) && value.every((item) => typeof item === "string") ? value : undefined;
}

function editList(source: Source, keys: string[], { base, ours, theirs }: Three<string[]>): string {
  const kept = mergeSets({ base, ours, theirs });
  // A keyword carries its weight, and two weights are still one word.
  const wordOf = (item: string): string => (keyOf(keys[0] ?? "") === "keywords" ? item.replace(/\^[\d.]+$/, "") : item);
  const have = kept.filter((item) => ours.includes(item)).map(wordOf);
  const text = addToList(
    source,
    keys,
    kept.filter((item) => !have.includes(wordOf(item))),
  );
  return mapList({ ...source, text }, keys, (item) => (kept.includes(item) ? item : undefined));
}

/** Makes their change to one value in our text. Where both changed a single value, ours stays and `clashes` names it. */
function edit(source: Source, keys: string[], values: Three<unknown>, clashes: string[]): string {
  const { base, ours, theirs } = values;
  if (isDeepStrictEqual(theirs, base) || isDeepStrictEqual(theirs, ours)) return source.text;
  const isOnlyTheirs = isDeepStrictEqual(ours, base);
  if (isOnlyTheirs && theirs === undefined) return removeField(source, keys);
  if ([ours, theirs].some(isRecord) && [ours, theirs].every((value) => isRecord(value) || !value)) {
    const tables = each(values, (value) => new Map(isRecord(value) ? Object.entries(value) : []));
    return unique([...tables.base.keys(), ...tables.theirs.keys()]).reduce(
      (text, key) =>
        edit(
          { ...source, text },
          [...keys, key],
          each(tables, (table) => table.get(key)),
          clashes,
        ),
      source.text,
    );
  }
  const top = keyOf(keys[0] ?? "");
  const lists = each(values, itemsOf);
  if ((LISTS.test(top) || [ours, theirs].some(Array.isArray)) && lists.ours && lists.theirs)
    return editList(source, keys, { base: lists.base ?? [], ours: lists.ours, theirs: lists.theirs });
  if (typeof theirs === "string" && (isOnlyTheirs || ours === undefined))
    return setField(source, keys, /^(true|false|\d+(\.\d+)?)$/.test(theirs) ? { bare: theirs } : theirs);
  if (top === "when" && typeof ours === "string" && typeof theirs === "string")
    return setField(source, keys, unique([ours, theirs].flatMap((words) => words.split("; "))).join("; "));
  if (theirs !== undefined && !EITHER.test(top)) clashes.push(keys.join("."));
  return source.text;
}

function mergeSetting(versions: Three<Setting | undefined>, path: string, remarks: Remarks): string | undefined {
  const clashes: string[] = [];
  const edited = (sides: typeof versions): string => {
    const fence = isYamlFile(path) ? "" : "---\n";
    const source = { path, text: `${fence}${sides.ours?.text}\n${fence}` };
    const text = edit(
      source,
      [sides.ours?.name ?? ""],
      each(sides, (one) => one?.value),
      clashes,
    );
    return text.slice(fence.length, -`\n${fence}`.length);
  };
  return pick(
    each(versions, (one) => one?.text),
    () => {
      const text = edited(versions.ours ? versions : swapped(versions));
      if (clashes.length === 0) return text || undefined;
      remarks.conflicts.push(`The branches give ${clashes.join(", ")} two values.`);
      return withMarkers(text, edited(swapped(versions)));
    },
  );
}

export function mergeSettings(yaml: Three<string>, path: string, remarks: Remarks): string {
  return pick(
    each(yaml, (text) => text.trimEnd()),
    () => {
      const settings = each(yaml, (text) => settingsOf(text, path));
      return unique([...settings.ours.keys(), ...settings.theirs.keys()])
        .flatMap(
          (key) =>
            mergeSetting(
              each(settings, (side) => side.get(key)),
              path,
              remarks,
            ) ?? [],
        )
        .join("\n");
    },
  );
}
