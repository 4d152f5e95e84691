import type { Member, Source } from "./sources.js";

/** What an expression stands for, as far as the text shows. Undefined where it does not. */
export type Value =
  /** Declarations themselves: several for overloads, or a name that is assigned twice. */
  | { is: "declared"; members: Member[] }
  | { is: "instance"; type: Member }
  /** `within` gives its specifier, for a package whose folder has no file of its own. */
  | { is: "module"; paths: string[]; within?: [from: string, specifier: string] }
  /** Something of the language's or a library's, which may hold or return the project's own. */
  | { is: "foreign"; name?: string; holds?: (Value | undefined)[] };

/** Where a name is written. */
export interface Spot {
  source: Source;
  offset: number;
}

export const FOREIGN: Value = { is: "foreign" };

export function declared(members: Member[] | undefined): Value | undefined {
  return members?.length ? { is: "declared", members } : undefined;
}

export function spotOf({ source, declaration }: Member): Spot {
  return { source, offset: declaration.offset };
}

export function elementOf(value: Value | undefined): Value | undefined {
  if (value?.is !== "foreign") return undefined;
  if (/^(str|string|String)$/.test(value.name ?? "")) return FOREIGN;
  return value.name?.endsWith("Result") ? value.holds?.[0] : value.holds?.at(-1);
}
