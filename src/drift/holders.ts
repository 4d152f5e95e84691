// The words that code holds and does not declare: properties, keys, flags, variables of the environment.
import type { Holding } from "../languages/fingerprint.js";
import { coreOf } from "../languages/holdings.js";
import { isComparable, fingerprintsOf } from "../languages/versions.js";
import { unique, sortedBy } from "../platform/order.js";
import { watchConstants, checkConstants } from "./constants.js";
import { dotted, isKeyword, mayHide } from "./meanings.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { WatchedHolder, Watch } from "./records.js";
import type { Repository } from "./repository.js";
import { type Scope, isAboutBehaviour } from "./scopes.js";

const MOST_HOLDERS = 6;
/** Past these, nobody can tell which value a fact is about. */
const [MOST_VALUED_FILES, MOST_VALUES] = [3, 3];

interface Holder {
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

async function holderAt(repo: Repository, path: string, word: string, recorded?: string): Promise<Holder[]> {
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

function valuesOf({ holdings }: Holder): string[] {
  return unique(holdings.flatMap(({ value }) => value ?? [])).sort();
}

async function watched(repo: Repository, holder: Holder, withValues: boolean): Promise<WatchedHolder> {
  const { path, holdings } = holder;
  const line = (holdings.find(({ value }) => value) ?? holdings[0])?.line ?? 1;
  if (!withValues) return { path, line };
  return {
    path,
    line,
    values: valuesOf(holder),
    uses: await watchConstants(
      repo,
      path,
      holdings.flatMap(({ uses }) => uses ?? []),
    ),
  };
}

/** Looks in `files`, which the same fact names, then in its modules, and for an unusual word everywhere. */
export async function watchHolders(
  repo: Repository,
  scope: Scope,
  typed: string,
  files: string[],
): Promise<Watch | undefined> {
  const word = heldText(typed);
  if (word === undefined) return undefined;
  const all = repo.searchable();
  const tiers = [
    files,
    all.filter((path) => scope.modules.includes(repo.ownerOf(path) ?? "")),
    isDistinctive(word) ? all : [],
  ];
  for (const tier of tiers) {
    const holders = await holdersAmong(repo, tier, word, 2 * MOST_HOLDERS);
    const valued = holders.filter((one) => valuesOf(one).length > 0);
    const isClear = valued.length <= MOST_VALUED_FILES && unique(valued.flatMap(valuesOf)).length <= MOST_VALUES;
    if (holders.length === 0) continue;
    if (!isClear && !isDistinctive(word)) return undefined;
    const chosen = unique([...(isClear ? valued : []), ...holders]).slice(0, MOST_HOLDERS);
    const entries: WatchedHolder[] = [];
    for (const one of sortedBy(chosen, ({ path }) => path))
      entries.push(await watched(repo, one, isClear && valued.includes(one)));
    // Of a word that is all over the code, only its loss from every file says anything.
    const isEverywhere = holders.length > chosen.length;
    const others = isEverywhere
      ? []
      : await holdersAmong(
          repo,
          all.filter((path) => !tier.includes(path)),
          word,
          2 * MOST_HOLDERS,
        );
    return { holders: entries, namesakes: (others.length < 2 * MOST_HOLDERS && others.length) || undefined };
  }
  return undefined;
}

/** Whether a word has left the code, or is given another value. A move to another file is neither. */
export async function checkHolders(
  repo: Repository,
  scope: Scope,
  mention: Mention,
  watch: Watch,
): Promise<Suspicion[]> {
  const { line, statement } = mention;
  const word = heldText(mention.word);
  const { holders: before = [], namesakes = 0 } = watch;
  const [first] = before;
  if (!first || word === undefined) return [];
  const now: Holder[] = [];
  for (const { path, values } of before) now.push(...(await holderAt(repo, path, word, values?.[0])));
  const lacking = (holders: Holder[]): WatchedHolder | undefined =>
    before.find(({ values = [] }) =>
      values.some((was) => isComparable(was) && !holders.flatMap(valuesOf).includes(was)),
    );
  const found = { grade: "changed", scope, statement, line } as const;
  const holdingsIn = async (path: string, text = ""): Promise<Holder> => ({
    path,
    holdings: meaningful(word, (await fingerprintsOf(path, text)).holdings(word)),
  });

  const isLost = (was: WatchedHolder): boolean =>
    !now.some((one) => one.path === was.path && (!was.values || valuesOf(one).length > 0));
  if (now.length === 0 || (lacking(now) && before.some(isLost))) {
    repo.consultAll();
    const rest = repo.searchable().filter((path) => !before.some((one) => one.path === path));
    const others = await holdersAmong(repo, rest, word);
    if (others.length > namesakes) now.push(...others);
  }
  // A half-typed or oversized file may only seem to have lost it.
  if (now.length === 0 && !watch.symbols && !(await mayHide(repo, first.path, coreOf(word)))) {
    const reason = `\`${mention.word}\` is gone${namesakes > 0 ? ` from ${first.path}` : ""}`;
    const shownBy = async (text?: string): Promise<boolean> =>
      (await holdingsIn(first.path, text)).holdings.length === 0;
    return [{ ...found, code: "name-gone", reason, source: { path: first.path, line: first.line }, shownBy }];
  }
  if (!isAboutBehaviour(statement) || now.length === 0) return [];
  const was = lacking(now);
  if (was) {
    const here = now.find(({ path }) => path === was.path) ??
      now.find((one) => valuesOf(one).length > 0) ?? { path: was.path, holdings: [] };
    const state = valuesOf(here).join();
    const source = {
      path: here.path,
      line: here.holdings.find(({ value }) => value && !was.values?.includes(value))?.line ?? was.line,
    };
    const shownBy = async (text?: string): Promise<boolean> =>
      valuesOf(await holdingsIn(here.path, text)).join() === state;
    return [
      {
        ...found,
        code: "value-changed",
        reason: `\`${mention.word}\` has another value since review`,
        source,
        state,
        shownBy,
      },
    ];
  }
  for (const holder of before) {
    const changed = await checkConstants(repo, scope, mention, holder);
    if (changed) return [changed];
  }
  return [];
}
