// What has become of the declarations that a backticked word meant.
import { bareName } from "../languages/bare-name.js";
import type { SymbolFingerprint } from "../languages/fingerprint.js";
import { fingerprintsOf, hasChanged } from "../languages/versions.js";
import { uniqueBy } from "../platform/order.js";
import { watchConstants, checkConstants } from "./constants.js";
import { watchHolders } from "./holders.js";
import { dotted, fits, meaningsOf, sitesOf, type Site, mayHide } from "./meanings.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { Watch, WatchedSymbol } from "./records.js";
import type { Repository } from "./repository.js";
import { type Scope, isAboutBehaviour } from "./scopes.js";

export async function fingerprintAt(
  repo: Repository,
  { path, symbol, overload }: Site & Pick<WatchedSymbol, "overload">,
  recorded?: string,
): Promise<SymbolFingerprint | undefined> {
  repo.consulted.add(path);
  return asOverload(
    (await repo.fingerprints.use(path, symbol, recorded)).declared.find((one) => one.symbol === symbol),
    overload,
  );
}

function asOverload(whole: SymbolFingerprint | undefined, overload?: string): SymbolFingerprint | undefined {
  const print = overload === undefined ? whole?.print : whole?.overloads?.[overload];
  return whole && typeof print === "string" ? { ...whole, print } : undefined;
}

/** The other declarations of the name, and with them the lesser bindings in the watched files. */
async function namesakesOf(
  repo: Repository,
  watched: WatchedSymbol[],
  sites: Site[],
): Promise<{ others: Site[]; count: number }> {
  const amongTests = watched.some(({ path }) => repo.roles.isTest(path));
  const others = sites.filter(
    ({ path, symbol }) =>
      (amongTests || !repo.roles.isTest(path)) && !watched.some((one) => one.path === path && one.symbol === symbol),
  );
  let count = others.length;
  for (const { path, symbol, print } of uniqueBy(watched, (one) => one.path)) {
    count += (await repo.fingerprints.use(path, symbol, print)).bound;
  }
  return { others, count };
}

/** `files` are those that the same fact names. */
export async function watchSymbol(
  repo: Repository,
  scope: Scope,
  typed: string,
  files: string[],
  overload?: string,
): Promise<Watch | undefined> {
  const { chosen, sites } = await meaningsOf(repo, scope, typed, files);
  const symbols: WatchedSymbol[] = [];
  for (const site of chosen) {
    const now = await fingerprintAt(repo, site);
    // What stands in the brackets may be arguments, and no types.
    const one = overload === undefined ? undefined : asOverload(now, overload);
    if (now)
      symbols.push({
        path: site.path,
        symbol: now.symbol,
        line: now.line,
        print: (one ?? now).print,
        overload: one && overload,
        uses: await watchConstants(
          repo,
          site.path,
          await repo.fingerprints.constants(site.path, now.symbol, one && overload),
        ),
      });
  }
  if (symbols.length === 0) return undefined;
  const { others, count } = await namesakesOf(repo, symbols, sites);
  const twins = others.filter(({ symbol }) => symbols.some((one) => one.symbol === symbol)).map(({ path }) => path);
  // A field's declaration seldom holds its value, and `options.ttl` may be a key beside some function `ttl`.
  const held = chosen.every((site) => site.kind === "property" || !fits(dotted(typed), site))
    ? await watchHolders(repo, scope, typed, files)
    : undefined;
  const holders = held?.holders?.filter(({ values }) => values);
  return {
    symbols,
    holders: holders?.length ? holders : undefined,
    namesakes: count || undefined,
    twins: twins.length > 0 ? twins : undefined,
  };
}

type TracedSymbol = { was: WatchedSymbol; now?: Site & Partial<SymbolFingerprint> };

/** Where a symbol that left its place is now, if anywhere. */
async function successorOf(
  repo: Repository,
  word: string,
  was: WatchedSymbol,
  watch: Watch,
): Promise<TracedSymbol["now"]> {
  const sites = await sitesOf(repo, bareName(was.symbol), was.print);
  repo.consultAll();
  const { others, count } = await namesakesOf(repo, watch.symbols ?? [], sites);
  const grew = count > (watch.namesakes ?? 0);
  // `Parser.read` is false once the class has another name, wherever its `read` went.
  const stillMeant = others.filter((site) => !word.includes(".") || !fits(word, was) || fits(word, site));
  const isTwin = ({ path, symbol }: Site): boolean => symbol === was.symbol && !!watch.twins?.includes(path);
  const all = [];
  for (const site of stillMeant.filter((one) => grew || (one.symbol === was.symbol && !isTwin(one)))) {
    all.push({ ...site, ...(await fingerprintAt(repo, { ...site, overload: was.overload }, was.print)) });
  }
  const same = all.find(({ print }) => print === was.print);
  if (same) return same;
  const owner = repo.ownerOf(was.path);
  const found = all.filter((one) => !isTwin(one) && (one.symbol === was.symbol || repo.ownerOf(one.path) === owner));
  const closeness = ({ path, symbol }: Site): number =>
    Number(path === was.path) + Number(repo.ownerOf(path) === owner) + Number(symbol === was.symbol);
  const rebound =
    grew && count > others.length && !word.includes(".") ? { path: was.path, symbol: was.symbol } : undefined;
  return found.sort((a, b) => closeness(b) - closeness(a))[0] ?? rebound;
}

async function fingerprintIn(
  { path, symbol }: Site,
  { print: recorded, overload }: WatchedSymbol,
  text = "",
): Promise<string | undefined> {
  const outline = text.includes(bareName(symbol)) ? await fingerprintsOf(path, text, recorded) : undefined;
  return asOverload(
    outline?.symbols(bareName(symbol)).find((one) => one.symbol === symbol),
    overload,
  )?.print;
}

/** `files` are those that the same fact names. */
export async function checkSymbol(
  repo: Repository,
  scope: Scope,
  mention: Mention,
  watch: Watch,
  files: string[],
): Promise<Suspicion[]> {
  const { word, line, statement } = mention;
  const traced: TracedSymbol[] = [];
  for (const was of watch.symbols ?? []) {
    const here = await fingerprintAt(repo, was, was.print);
    traced.push({ was, now: here ? { ...here, path: was.path } : await successorOf(repo, dotted(word), was, watch) });
  }
  const altered = traced.find(({ was, now }) => !now || hasChanged(was.print, now.print ?? ""));
  // A move matters only to a fact that says where the symbol is. If that file is gone, it has a finding of its own.
  const hasLeft = ({ was, now }: TracedSymbol): boolean =>
    files.includes(was.path) && !files.includes(now?.path ?? "") && repo.exists(was.path);
  const moved = altered ?? traced.find(hasLeft);
  if (!moved) {
    for (const { was, now } of isAboutBehaviour(statement) ? traced : []) {
      const changed = await checkConstants(repo, scope, mention, { ...was, ...now });
      if (changed) return [changed];
    }
    return [];
  }
  const { was, now } = moved;
  const place = now ?? was;
  const found = {
    scope,
    statement,
    line,
    source: { path: place.path, line: place.line ?? was.line },
    state: now?.print,
    shownBy: async (text: string | undefined) => (await fingerprintIn(place, was, text)) === now?.print,
  };
  if (traced.every((one) => !one.now) && !(await mayHide(repo, was.path, bareName(was.symbol)))) {
    const loss = { kind: "symbol", word, symbol: was.symbol, print: was.print } as const;
    return [{ ...found, grade: "broken", code: "symbol-gone", reason: `\`${word}\` is gone`, loss }];
  }
  if (!isAboutBehaviour(statement)) return [];
  const reason = `\`${word}\` has ${altered ? "changed since review" : `left ${was.path}`}`;
  return [{ ...found, grade: "changed", code: "symbol-changed", reason }];
}
