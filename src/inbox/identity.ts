// A candidate is its kind, module and normalised value. One that holds a list has a key for each item, so
// that a rejected alias does not come back in the company of a new one.
import { normaliseFact } from "../context/fact-id.js";
import type { Context, Keyword } from "../context/model.js";
import { sha256 } from "../platform/hash.js";
import { uniqueBy } from "../platform/order.js";
import { oneLine } from "../platform/text.js";
import { keywordText, moduleOf, type Change, type Kind } from "./change.js";

function key(kind: Kind, module: string | undefined, value: string): string {
  return `${kind}\n${module?.toLowerCase() ?? ""}\n${value}`;
}

function keywordValue(keywords: Keyword[], activity?: number): string {
  return [...keywords.map(keywordText).sort(), activity].join(" ");
}

function valuesOf(change: Change): string[] {
  switch (change.kind) {
    case "module":
      return [change.paths.toSorted().join("\n")];
    case "path":
      return change.paths;
    case "alias":
      return change.aliases.map(normaliseFact);
    case "keyword":
      return [keywordValue(change.keywords, change.activity)];
    case "relation":
      return change.relations.map(({ type, target }) => `${type} ${target.toLowerCase()}`);
    case "constraint":
    case "trap":
    case "note":
      return [normaliseFact(change.text)];
    case "decision":
      return [[normaliseFact(change.text), ...(change.supersedes ?? [])].join("\n")];
    case "verify":
      return [oneLine(change.command)];
    case "replace-fact":
      return [`${change.fact} ${oneLine(change.text)}`];
    case "remove-fact":
      return [change.fact];
    case "replace-text":
      return [[change.doc, change.lineText ?? change.line, change.from, change.to].join("\n")];
    default:
      return [JSON.stringify({ ...change, module: undefined })];
  }
}

export function keysOf(change: Change): string[] {
  return valuesOf(change).map((value) => key(change.kind, moduleOf(change), value));
}

export function fingerprintOf(change: Change): string {
  return sha256(keysOf(change).sort().join("\0"));
}

/** Showing the inbox asks once for each candidate. */
const keysByContext = new WeakMap<Context, ReadonlySet<string>>();

/** The keys of what the docs already say. */
export function knownKeys(context: Context): ReadonlySet<string> {
  const keys = keysByContext.get(context) ?? keysStatedIn(context);
  keysByContext.set(context, keys);
  return keys;
}

function keysStatedIn(context: Context): Set<string> {
  const facts = [context, ...context.modules].flatMap(({ constraints, traps }) => [...constraints, ...traps]);
  const commands = [...context.requiredCommands, ...context.modules.flatMap((doc) => doc.verifyCommands)];
  const said: Change[] = [
    ...context.modules.flatMap(({ id: module, paths, aliases, keywords, activity, relations }): Change[] => [
      { kind: "module", module, paths },
      { kind: "path", module, paths },
      { kind: "alias", module, aliases },
      { kind: "keyword", module, keywords, activity },
      { kind: "relation", module, relations },
    ]),
    ...facts,
    ...commands.map(({ module, command }): Change => ({ kind: "verify", module, command })),
    ...context.decisions
      .filter(({ active }) => active)
      .flatMap(({ modules, title, text, supersedes }) =>
        [[], supersedes].flatMap((older) =>
          [title, text, `${title} ${text}`].map((wording): Change => ({
            kind: "decision",
            modules,
            text: wording,
            supersedes: older,
          })),
        ),
      ),
  ];
  return new Set(said.flatMap(keysOf));
}

/** The change without the items whose keys are `taken`, or undefined if nothing is left. */
export function without(change: Change, taken: (key: string) => boolean): Change | undefined {
  const keys = keysOf(change);
  if (keys.every(taken)) return undefined;
  const left = <T>(items: T[]): T[] =>
    uniqueBy(items.entries(), ([at]) => keys[at] ?? "").flatMap(([at, item]) => (taken(keys[at] ?? "") ? [] : [item]));
  if (change.kind === "path") return { ...change, paths: left(change.paths) };
  if (change.kind === "alias") return { ...change, aliases: left(change.aliases) };
  return change.kind === "relation" ? { ...change, relations: left(change.relations) } : change;
}
