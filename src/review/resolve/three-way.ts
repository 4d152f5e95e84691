import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../platform/record.js";
import { unique } from "../../platform/order.js";

/** One thing as both branches found it, and as each left it. */
export interface Three<T> {
  base: T;
  ours: T;
  theirs: T;
}

export const BRANCHES = ["ours", "theirs"] as const;
export type Branch = (typeof BRANCHES)[number];

/** What a merge has to tell the person. */
export interface Remarks {
  /** What they must choose. The text then holds conflict markers. */
  conflicts: string[];
  /** What was chosen for them. */
  notes: string[];
}

export function each<T, U>({ base, ours, theirs }: Three<T>, change: (side: T) => U): Three<U> {
  return { base: change(base), ours: change(ours), theirs: change(theirs) };
}

export function swapped<T>({ base, ours, theirs }: Three<T>): Three<T> {
  return { base, ours: theirs, theirs: ours };
}

/** The version of the branch that changed it. Where they changed it differently, `onClash` decides. */
export function pick<T, U>({ base, ours, theirs }: Three<T>, onClash: () => U): T | U {
  if (isDeepStrictEqual(theirs, base) || isDeepStrictEqual(theirs, ours)) return ours;
  return isDeepStrictEqual(ours, base) ? theirs : onClash();
}

/** What either branch added, without what either removed. */
export function mergeSets<T>(lists: Three<T[]>): T[] {
  const keyOf = (item: T): string => JSON.stringify(item);
  const { base, ours, theirs } = each(lists, (list) => new Set(list.map(keyOf)));
  const added = lists.theirs.filter((item) => !ours.has(keyOf(item)));
  return [...lists.ours, ...added].filter(
    (item) => !base.has(keyOf(item)) || [ours, theirs].every((side) => side.has(keyOf(item))),
  );
}

/** Objects merge by key and lists as sets. Of two other values, ours stays. */
export function mergeJson(values: Three<unknown>): unknown {
  return pick(values, () => {
    const { ours, theirs } = values;
    if (Array.isArray(ours) && Array.isArray(theirs))
      return mergeSets(each(values, (value): unknown[] => (Array.isArray(value) ? value : [])));
    if (!isRecord(ours) || !isRecord(theirs)) return ours ?? theirs;
    const tables = each(values, (value) => new Map(isRecord(value) ? Object.entries(value) : []));
    const keys = unique([...tables.ours.keys(), ...tables.theirs.keys()]);
    const entries = keys.map((key) => [key, mergeJson(each(tables, (table) => table.get(key)))]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown;
  });
}
