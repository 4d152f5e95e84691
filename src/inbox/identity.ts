// A candidate is its kind, module and normalised value. One that holds a list has a key for each item.
import type { Context } from "../context/model.js";
import { allCommands, allFacts } from "../context/statements.js";
import { sha256 } from "../platform/hash.js";
import { memoizeWeakly } from "../platform/memo.js";
import { uniqueBy } from "../platform/order.js";
import { moduleOf, type Change, isScopedChange } from "./change.js";
import { kindOf } from "./kinds/index.js";

export function keysOf(change: Change): string[] {
  const values = kindOf(change).identity?.(change) ?? [JSON.stringify({ ...change, module: undefined })];
  // A scope says where a fact holds, whichever doc it stands in.
  const module = isScopedChange(change) ? "" : (moduleOf(change)?.toLowerCase() ?? "");
  return values.map((value) => `${change.kind}\n${module}\n${value}`);
}

export function fingerprintOf(change: Change): string {
  return sha256(keysOf(change).sort().join("\0"));
}

/** The keys of what the docs already say. Showing the inbox asks once for each candidate. */
export const knownKeys = memoizeWeakly(keysStatedIn);

function keysStatedIn(context: Context): ReadonlySet<string> {
  const said: Change[] = [
    ...context.modules.flatMap(({ id: module, paths, aliases, keywords, activity, relations }): Change[] => [
      { kind: "module", module, paths },
      { kind: "path", module, paths },
      { kind: "alias", module, aliases },
      { kind: "keyword", module, keywords, activity },
      { kind: "relation", module, relations },
    ]),
    ...allFacts(context),
    ...allCommands(context).map(({ module, command }): Change => ({ kind: "verify", module, command })),
    ...context.decisions
      .filter(({ active }) => active)
      .flatMap(({ modules, title, text, supersedes, appliesTo, symbols, when }) =>
        [[], supersedes].flatMap((older) =>
          [title, text, `${title} ${text}`].map((wording): Change => ({
            kind: "decision",
            modules,
            text: wording,
            supersedes: older,
            appliesTo,
            symbols,
            when,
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
  const list = kindOf(change).items;
  if (!list) return change;
  const items = (change[list] as unknown as unknown[]).map((item, at) => ({ item, key: keys[at] ?? "" }));
  const left = uniqueBy(items, ({ key }) => key).filter(({ key }) => !taken(key));
  return Object.assign({ ...change }, { [list as string]: left.map(({ item }) => item) });
}

/** Whether the docs say a scoped fact already, of all the module or project that holds its scope. */
export function holdsMoreWidely(change: Change, context: Context): boolean {
  const known = knownKeys(context);
  return isScopedChange(change) && keysOf({ ...change, appliesTo: [], symbols: [] }).every((key) => known.has(key));
}
