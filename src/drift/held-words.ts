// The words that code holds and does not declare: properties, keys, flags, variables of the environment.
import type { Holding } from "../languages/fingerprint.js";
import { coreOf } from "../languages/holdings.js";
import { dotted, isKeyword } from "./meanings.js";
import type { Repository } from "./repository.js";

export interface Holder {
  path: string;
  holdings: Holding[];
}

/** Whether a word is too unusual to stand in code by chance. */
export function isDistinctive(word: string): boolean {
  return word.length > 3 && /\p{Ll}\p{Lu}|[\p{L}\p{N}][_.:/-]+[\p{L}\p{N}]|^--\w|^_+\w|^[A-Z\d]{4,}$/u.test(word);
}

/** The text to look for, unless the word is the language's own or no word at all. */
export function heldText(typed: string): string | undefined {
  const word = /^(["']).+\1$/.test(typed) ? typed.slice(1, -1) : /^[\w$#:.]+$/.test(typed) ? dotted(typed) : typed;
  const variable = /^(?:(?:process|import\.meta)\.env\.|\$\{?(?=[A-Z]))(\w+)\}?$/.exec(word)?.[1];
  const [first = ""] = word.split(".");
  const isBuiltIn = first in globalThis && (first !== word || /^[A-Z]|[a-z][A-Z]/.test(word));
  return variable ?? (isBuiltIn || isKeyword(word) || !/\p{L}[^]|[^]\p{L}/u.test(word) ? undefined : word);
}

/** A plain word counts only as a key with a value, or as a whole string. */
export function meaningful(word: string, holdings: Holding[]): Holding[] {
  if (isDistinctive(word) && !/\s/.test(word)) return holdings;
  return holdings.filter(({ form, value }) => value !== undefined || form === "string");
}

export async function holderAt(repo: Repository, path: string, word: string, recorded?: string): Promise<Holder[]> {
  repo.consulted.add(path);
  const holdings = meaningful(word, await repo.fingerprints.holdings(path, word, recorded));
  return holdings.length > 0 ? [{ path, holdings }] : [];
}

/** Those of `paths` that hold a word, up to `most` of them. */
export async function holdersAmong(
  repo: Repository,
  paths: readonly string[],
  word: string,
  most = Infinity,
): Promise<Holder[]> {
  const found: Holder[] = [];
  const parts = [coreOf(word), word.split(".").at(-2) ?? ""];
  for (const path of paths) {
    if (found.length >= most) break;
    if (parts.every((part) => repo.textOf(path).includes(part))) found.push(...(await holderAt(repo, path, word)));
  }
  return found;
}
