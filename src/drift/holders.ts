// What has become of a word that the code holds: whether it is still there, and still has its value.
import { coreOf } from "../languages/holdings.js";
import { isCodePath } from "../languages/registry.js";
import { fingerprintsOf, isComparable } from "../languages/versions.js";
import { sortedBy, unique } from "../platform/order.js";
import { checkConstants, watchConstants } from "./constants.js";
import { heldText, holderAt, holdersAmong, isDistinctive, meaningful, type Holder } from "./held-words.js";
import { mayHide } from "./meanings.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { Watch, WatchedHolder } from "./records.js";
import { isSearchable, type Repository } from "./repository.js";
import { isAboutBehaviour, type Scope } from "./scopes.js";

const MOST_HOLDERS = 6;
/** A search stops here: such a word is all over the code. */
const MOST_SOUGHT = 2 * MOST_HOLDERS;
/** Past these, nobody can tell which value a fact is about. */
const [MOST_VALUED_FILES, MOST_VALUES] = [3, 3];

function valuesOf({ holdings }: Holder): string[] {
  return unique(holdings.flatMap(({ value }) => value ?? [])).sort();
}

/** A message or a settings file may go on naming what the code no longer reads. */
function isUse({ path, holdings }: Holder): boolean {
  return isCodePath(path) && holdings.some(({ form }) => form !== "part");
}

async function watched(repo: Repository, holder: Holder, withValues: boolean): Promise<WatchedHolder> {
  const { path, holdings } = holder;
  const line = (holdings.find(({ value }) => value) ?? holdings[0])?.line ?? 1;
  const place = { path, line, used: isUse(holder) || undefined };
  if (!withValues) return place;
  const read = holdings.flatMap(({ uses }) => uses ?? []);
  return { ...place, values: valuesOf(holder), uses: await watchConstants(repo, path, read) };
}

/** The code and settings of a scope's modules, with their tests and examples. */
function ownFiles(repo: Repository, { modules }: Scope): string[] {
  return repo.paths().filter((path) => modules.includes(repo.ownerOf(path) ?? "") && isSearchable(path));
}

/** Whether the scope's own code gives a value to a property such as `types.json`, which is then no far file. */
export async function isOwnProperty(repo: Repository, scope: Scope, word: string): Promise<boolean> {
  const holders = await holdersAmong(repo, ownFiles(repo, scope).filter(isCodePath), word);
  return holders.some(({ holdings }) => holdings.some(({ form, value }) => form === "name" && value));
}

/**
 * Looks in `files`, which the same fact names, then in its modules. An unusual word may be anywhere in the product, or
 * else in the modules' own tests and examples.
 */
export async function watchHolders(
  repo: Repository,
  scope: Scope,
  typed: string,
  files: string[],
): Promise<Watch | undefined> {
  const word = heldText(typed);
  if (word === undefined) return undefined;
  const all = repo.searchable();
  const own = ownFiles(repo, scope);
  for (const tier of [files, own.filter((path) => repo.speaksFor(path)), ...(isDistinctive(word) ? [all, own] : [])]) {
    const holders = await holdersAmong(repo, tier, word, MOST_SOUGHT);
    if (holders.length === 0) continue;
    const valued = holders.filter((one) => valuesOf(one).length > 0);
    const isClear = valued.length <= MOST_VALUED_FILES && unique(valued.flatMap(valuesOf)).length <= MOST_VALUES;
    if (!isClear && !isDistinctive(word)) return undefined;
    const chosen = unique([...(isClear ? valued : []), ...holders]).slice(0, MOST_HOLDERS);
    const entries: WatchedHolder[] = [];
    for (const one of sortedBy(chosen, ({ path }) => path))
      entries.push(await watched(repo, one, isClear && valued.includes(one)));
    // Of a word that is all over the code, only its loss from every file says anything.
    const searched = new Set(holders.length > chosen.length ? all : tier);
    const rest = all.filter((path) => !searched.has(path));
    const { length } = await holdersAmong(repo, rest, word, MOST_SOUGHT);
    return { holders: entries, namesakes: (length < MOST_SOUGHT && length) || undefined };
  }
  return undefined;
}

/** The first recorded holder with a value that none has now. */
function outdated(before: WatchedHolder[], now: Holder[]): WatchedHolder | undefined {
  const present = now.flatMap(valuesOf);
  return before.find(({ values = [] }) => values.some((was) => isComparable(was) && !present.includes(was)));
}

function isGone(before: WatchedHolder[], now: Holder[]): boolean {
  return before.some(({ used }) => used) ? !now.some(isUse) : now.length === 0;
}

/** The recorded files that still hold the word, and the others too if it seems to have moved to one of them. */
async function holdersNow(repo: Repository, scope: Scope, word: string, watch: Watch): Promise<Holder[]> {
  const { holders = [], namesakes = 0 } = watch;
  const now: Holder[] = [];
  for (const { path, values } of holders) now.push(...(await holderAt(repo, path, word, values?.[0])));
  const hasLeft = (was: WatchedHolder): boolean =>
    !now.some((one) => one.path === was.path && (!was.values || valuesOf(one).length > 0));
  if (!isGone(holders, now) && !(outdated(holders, now) && holders.some(hasLeft))) return now;
  repo.consultAll();
  const isOutsideProduct = holders.some(({ path }) => !repo.speaksFor(path));
  const places = unique([...repo.searchable(), ...(isOutsideProduct ? ownFiles(repo, scope) : [])]);
  const rest = places.filter((path) => !holders.some((one) => one.path === path));
  const others = await holdersAmong(repo, rest, word);
  return others.length > namesakes ? [...now, ...others] : now;
}

async function holderIn(path: string, word: string, text = ""): Promise<Holder> {
  return { path, holdings: meaningful(word, (await fingerprintsOf(path, text)).holdings(word)) };
}

function changedValue(
  word: string,
  was: WatchedHolder,
  now: Holder[],
): Pick<Suspicion, "source" | "state" | "shownBy"> {
  const valued = now.filter((one) => valuesOf(one).length > 0);
  const here = now.find(({ path }) => path === was.path) ?? valued[0] ?? { path: was.path, holdings: [] };
  const state = valuesOf(here).join();
  const fresh = here.holdings.find(({ value }) => value && !was.values?.includes(value));
  return {
    source: { path: here.path, line: fresh?.line ?? was.line },
    state,
    shownBy: async (text) => valuesOf(await holderIn(here.path, word, text)).join() === state,
  };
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
  const { holders: before = [], namesakes } = watch;
  const first = before.find(({ used }) => used) ?? before[0];
  if (!first || word === undefined) return [];
  const now = await holdersNow(repo, scope, word, watch);
  const found = { grade: "changed", scope, statement, line } as const;
  // A half-typed or oversized file may only seem to have lost it.
  if (isGone(before, now) && !watch.symbols && !(await mayHide(repo, first.path, coreOf(word)))) {
    const fate = now.length > 0 ? "no longer used in the code" : `gone${namesakes ? ` from ${first.path}` : ""}`;
    const shownBy = async (text?: string): Promise<boolean> => {
      const holder = await holderIn(first.path, word, text);
      return isGone([first], holder.holdings.length > 0 ? [holder] : []);
    };
    const source = { path: first.path, line: first.line };
    return [{ ...found, code: "name-gone", reason: `\`${mention.word}\` is ${fate}`, source, shownBy }];
  }
  if (!isAboutBehaviour(statement) || now.length === 0) return [];
  const was = outdated(before, now);
  const reason = `\`${mention.word}\` has another value since review`;
  if (was) return [{ ...found, code: "value-changed", reason, ...changedValue(word, was, now) }];
  for (const holder of before) {
    const changed = await checkConstants(repo, scope, mention, holder);
    if (changed) return [changed];
  }
  return [];
}
