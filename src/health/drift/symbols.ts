// Which declarations a backticked word means, and what has become of them.
import { bareName, hasMoved, type SymbolPrint } from "../../evidence/fingerprints/fingerprint.js";
import { outlineOf } from "../../evidence/fingerprints/prints.js";
import { isIndexable, qualifiedName } from "../../evidence/index/model.js";
import { uniqueBy } from "../../platform/order.js";
import { isSourcePath, isTestPath } from "../../platform/paths.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { Watch, WatchedSymbol } from "./records.js";
import type { Scope } from "./scopes.js";
import type { Survey } from "./survey.js";

interface Site {
  path: string;
  symbol: string;
  local?: boolean;
}

/** With more of them in one module, nobody can tell which is meant. */
const MOST_MEANINGS = 6;
const KEYWORD = /^(default|constructor|null|undefined|true|false|this|self|any|void|string|number|boolean|object)$/;

/** `A#b` and `A::b` as `A.b`. */
function dotted(word: string): string {
  return word.replace(/::|(?<=[^.])#/g, ".").replace(/^(this|self)\./, "");
}

async function sitesOf(survey: Survey, name: string): Promise<Site[]> {
  const index = await survey.index();
  const sites: Site[] = [];
  for (const path of index.paths) {
    const file = index.files.get(path);
    if (file?.mentions(name)) {
      const declared = file.declarations.filter((one) => one.name === name);
      sites.push(...declared.map((one) => ({ path, symbol: qualifiedName(one), local: one.local })));
      const isAlias = file.exports.some(
        ([as, local]) => as === name && local !== name && file.declarations.some((one) => one.name === local),
      );
      if (isAlias) sites.push({ path, symbol: name });
    } else if (!isIndexable(path) && isSourcePath(path)) {
      sites.push(...(await survey.prints.use(path, name)).declared.map(({ symbol }) => ({ path, symbol })));
    }
  }
  return uniqueBy(sites, ({ path, symbol }) => `${path}#${symbol}`);
}

function fits(word: string, { symbol }: Site): boolean {
  return symbol === word || symbol.endsWith(`.${word}`);
}

/** The closest meaning first: in the doc's own modules before elsewhere, and a whole declaration before a member. */
function choose(survey: Survey, scope: Scope, word: string, sites: Site[]): Site[] {
  const isOwn = ({ path }: Site): boolean => scope.modules.includes(survey.ownerOf(path) ?? "");
  const fitting = sites.filter((site) => fits(word, site));
  const source = fitting.filter(({ path }) => !isTestPath(path));
  const whole = source.filter(({ symbol, local }) => symbol === word && !local);
  // A plain word such as `body` is too easily some far member's name by chance.
  const distinctive = /[a-z][A-Z]|[_.#]/.test(word);
  const [receiver = ""] = word.split(".");
  const onInstance = word.includes(".") && /^[a-z]/.test(receiver) && !(receiver in globalThis);
  const members = onInstance ? sites.filter((site) => isOwn(site) && !isTestPath(site.path) && !site.local) : [];
  const tiers: [Site[], number][] = [
    [whole.filter(isOwn), MOST_MEANINGS],
    [source.filter((site) => isOwn(site) && !site.local), MOST_MEANINGS],
    [whole, 2],
    [source.filter(isOwn), 2],
    [distinctive ? source : [], 2],
    [distinctive ? fitting.filter(isOwn) : [], 1],
    [members, 1],
  ];
  const [chosen = [], most = 0] = tiers.find(([tier]) => tier.length > 0) ?? [];
  return chosen.length <= most ? chosen : [];
}

async function printAt(survey: Survey, { path, symbol }: Site): Promise<SymbolPrint | undefined> {
  survey.consulted.add(path);
  return (await survey.prints.use(path, bareName(symbol))).declared.find((one) => one.symbol === symbol);
}

/** The other declarations of the name, and with them the lesser bindings in the watched files. */
async function namesakesOf(survey: Survey, watched: Site[], sites: Site[]): Promise<{ others: Site[]; count: number }> {
  const amongTests = watched.some(({ path }) => isTestPath(path));
  const others = sites.filter(
    ({ path, symbol }) =>
      (amongTests || !isTestPath(path)) && !watched.some((one) => one.path === path && one.symbol === symbol),
  );
  let count = others.length;
  for (const { path, symbol } of uniqueBy(watched, (one) => one.path)) {
    count += (await survey.prints.use(path, bareName(symbol))).bound;
  }
  return { others, count };
}

/** `files` are those that the same fact names: a symbol in one of them is the one meant. */
export async function watchSymbol(
  survey: Survey,
  scope: Scope,
  typed: string,
  files: string[],
): Promise<Watch | undefined> {
  const word = dotted(typed);
  if (KEYWORD.test(word) || !/^[\p{L}\p{N}_$#.]+$/u.test(word)) return undefined;
  const sites = await sitesOf(survey, bareName(word));
  const named = sites.filter((site) => files.includes(site.path) && fits(word, site) && !site.local);
  const chosen = named.length > 0 && named.length <= MOST_MEANINGS ? named : choose(survey, scope, word, sites);
  const symbols: WatchedSymbol[] = [];
  for (const site of chosen) {
    const now = await printAt(survey, site);
    if (now) symbols.push({ path: site.path, symbol: now.symbol, line: now.line, print: now.print });
  }
  if (symbols.length === 0) return undefined;
  const { others, count } = await namesakesOf(survey, symbols, sites);
  const twins = others.filter(({ symbol }) => symbols.some((one) => one.symbol === symbol)).map(({ path }) => path);
  return { symbols, namesakes: count || undefined, twins: twins.length > 0 ? twins : undefined };
}

type Fate = { was: WatchedSymbol; now?: Site & Partial<SymbolPrint> };

/** Where a symbol that left its place is now, if anywhere. */
async function successorOf(survey: Survey, word: string, was: WatchedSymbol, watch: Watch): Promise<Fate["now"]> {
  const sites = await sitesOf(survey, bareName(was.symbol));
  survey.consultAll();
  const { others, count } = await namesakesOf(survey, watch.symbols ?? [], sites);
  const grew = count > (watch.namesakes ?? 0);
  // `Parser.read` is false once the class has another name, wherever its `read` went.
  const stillMeant = others.filter((site) => !word.includes(".") || !fits(word, was) || fits(word, site));
  const isTwin = ({ path, symbol }: Site): boolean => symbol === was.symbol && !!watch.twins?.includes(path);
  const all = [];
  for (const site of stillMeant.filter((one) => grew || (one.symbol === was.symbol && !isTwin(one)))) {
    all.push({ ...site, ...(await printAt(survey, site)) });
  }
  const same = all.find(({ print }) => print === was.print);
  if (same) return same;
  const owner = survey.ownerOf(was.path);
  const found = all.filter((one) => !isTwin(one) && (one.symbol === was.symbol || survey.ownerOf(one.path) === owner));
  const closeness = ({ path, symbol }: Site): number =>
    Number(path === was.path) + Number(survey.ownerOf(path) === owner) + Number(symbol === was.symbol);
  const rebound =
    grew && count > others.length && !word.includes(".") ? { path: was.path, symbol: was.symbol } : undefined;
  return found.sort((a, b) => closeness(b) - closeness(a))[0] ?? rebound;
}

async function printIn(text: string | undefined, { path, symbol }: Site): Promise<string | undefined> {
  if (!text?.includes(bareName(symbol))) return undefined;
  return (await outlineOf(path, text)).use(bareName(symbol)).declared.find((one) => one.symbol === symbol)?.print;
}

export async function checkSymbol(survey: Survey, scope: Scope, mention: Mention, watch: Watch): Promise<Suspicion[]> {
  const { word, line, statement } = mention;
  const fates: Fate[] = [];
  for (const was of watch.symbols ?? []) {
    const here = await printAt(survey, was);
    fates.push({ was, now: here ? { ...here, path: was.path } : await successorOf(survey, dotted(word), was, watch) });
  }
  const moved = fates.find(({ was, now }) => !now || hasMoved(was.print, now.print ?? ""));
  if (!moved) return [];
  const { was, now } = moved;
  const place = now ?? was;
  const found = {
    scope,
    statement,
    line,
    source: { path: place.path, line: place.line ?? was.line },
    state: now?.print,
    shownBy: async (text: string | undefined) => (await printIn(text, place)) === now?.print,
  };
  // Half-typed code loses declarations that are still there.
  const unreadable = !now && (await survey.index()).files.get(was.path)?.traits.problem;
  if (!unreadable && fates.every((fate) => !fate.now)) {
    const loss = { kind: "symbol", word, symbol: was.symbol, print: was.print } as const;
    return [{ ...found, grade: "broken", code: "symbol-gone", reason: `\`${word}\` is gone`, loss }];
  }
  if (statement.kind === "prose" || statement.kind === "verify") return [];
  return [{ ...found, grade: "changed", code: "symbol-changed", reason: `\`${word}\` has changed since review` }];
}
