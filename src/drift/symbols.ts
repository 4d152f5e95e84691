// What has become of the declarations that a backticked word meant.
import { bareName, tokensOf, type SymbolPrint } from "../languages/fingerprint.js";
import { fingerprintsOf, hasChanged } from "../languages/versions.js";
import { readSource } from "../platform/files.js";
import { uniqueBy } from "../platform/order.js";
import { dotted, fits, meaningsOf, sitesOf, type Site } from "./meanings.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { Watch, WatchedSymbol } from "./records.js";
import type { Scope } from "./scopes.js";
import type { Survey } from "./survey.js";

async function printAt(survey: Survey, { path, symbol }: Site, recorded?: string): Promise<SymbolPrint | undefined> {
  survey.consulted.add(path);
  return (await survey.fingerprints.use(path, symbol, recorded)).declared.find((one) => one.symbol === symbol);
}

/** The other declarations of the name, and with them the lesser bindings in the watched files. */
async function namesakesOf(
  survey: Survey,
  watched: WatchedSymbol[],
  sites: Site[],
): Promise<{ others: Site[]; count: number }> {
  const amongTests = watched.some(({ path }) => survey.roles.isTest(path));
  const others = sites.filter(
    ({ path, symbol }) =>
      (amongTests || !survey.roles.isTest(path)) && !watched.some((one) => one.path === path && one.symbol === symbol),
  );
  let count = others.length;
  for (const { path, symbol, print } of uniqueBy(watched, (one) => one.path)) {
    count += (await survey.fingerprints.use(path, symbol, print)).bound;
  }
  return { others, count };
}

/** `files` are those that the same fact names. */
export async function watchSymbol(
  survey: Survey,
  scope: Scope,
  typed: string,
  files: string[],
): Promise<Watch | undefined> {
  const { chosen, sites } = await meaningsOf(survey, scope, typed, files);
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
  const sites = await sitesOf(survey, bareName(was.symbol), was.print);
  survey.consultAll();
  const { others, count } = await namesakesOf(survey, watch.symbols ?? [], sites);
  const grew = count > (watch.namesakes ?? 0);
  // `Parser.read` is false once the class has another name, wherever its `read` went.
  const stillMeant = others.filter((site) => !word.includes(".") || !fits(word, was) || fits(word, site));
  const isTwin = ({ path, symbol }: Site): boolean => symbol === was.symbol && !!watch.twins?.includes(path);
  const all = [];
  for (const site of stillMeant.filter((one) => grew || (one.symbol === was.symbol && !isTwin(one)))) {
    all.push({ ...site, ...(await printAt(survey, site, was.print)) });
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

async function printIn({ path, symbol }: Site, recorded: string, text = ""): Promise<string | undefined> {
  const outline = text.includes(bareName(symbol)) ? await fingerprintsOf(path, text, recorded) : undefined;
  return outline?.symbols(bareName(symbol)).find((one) => one.symbol === symbol)?.print;
}

/** Half-typed code loses declarations that are still there, and a file past the size limit is not read. */
async function mayHide(survey: Survey, { path, symbol }: Site): Promise<boolean> {
  const text = readSource(survey.root, path);
  if (text === undefined) return survey.exists(path);
  return (
    !!(await survey.index()).files.get(path)?.traits.problem &&
    tokensOf(text).includes(bareName(symbol).replace("#", ""))
  );
}

/** `files` are those that the same fact names. */
export async function checkSymbol(
  survey: Survey,
  scope: Scope,
  mention: Mention,
  watch: Watch,
  files: string[],
): Promise<Suspicion[]> {
  const { word, line, statement } = mention;
  const fates: Fate[] = [];
  for (const was of watch.symbols ?? []) {
    const here = await printAt(survey, was, was.print);
    fates.push({ was, now: here ? { ...here, path: was.path } : await successorOf(survey, dotted(word), was, watch) });
  }
  const altered = fates.find(({ was, now }) => !now || hasChanged(was.print, now.print ?? ""));
  // A move matters only to a fact that says where the symbol is. If that file is gone, it has a finding of its own.
  const hasLeft = ({ was, now }: Fate): boolean =>
    files.includes(was.path) && !files.includes(now?.path ?? "") && survey.exists(was.path);
  const moved = altered ?? fates.find(hasLeft);
  if (!moved) return [];
  const { was, now } = moved;
  const place = now ?? was;
  const found = {
    scope,
    statement,
    line,
    source: { path: place.path, line: place.line ?? was.line },
    state: now?.print,
    shownBy: async (text: string | undefined) => (await printIn(place, was.print, text)) === now?.print,
  };
  if (fates.every((fate) => !fate.now) && !(await mayHide(survey, was))) {
    const loss = { kind: "symbol", word, symbol: was.symbol, print: was.print } as const;
    return [{ ...found, grade: "broken", code: "symbol-gone", reason: `\`${word}\` is gone`, loss }];
  }
  if (statement.kind === "prose" || statement.kind === "verify") return [];
  const reason = `\`${word}\` has ${altered ? "changed since review" : `left ${was.path}`}`;
  return [{ ...found, grade: "changed", code: "symbol-changed", reason }];
}
