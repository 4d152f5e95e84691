// Which declarations a backticked word means. A wrong guess would later raise a false alarm, so doubt means none.
import { bareName } from "../languages/bare-name.js";
import { hasWord } from "../languages/holdings.js";
import { qualifiedName, type DeclarationKind } from "../languages/model.js";
import { isCodePath, languageOf } from "../languages/registry.js";
import { methodFor } from "../languages/versions.js";
import { readSource } from "../platform/files.js";
import { uniqueBy } from "../platform/order.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";

export interface Site {
  path: string;
  symbol: string;
  local?: boolean;
  /** These three are known only for a declaration in the code index. */
  kind?: DeclarationKind;
  exported?: boolean;
  /** A member of an interface or a type. */
  inType?: boolean;
}

/** With more of them in one module, nobody can tell which is meant. */
const MOST_MEANINGS = 6;
const KEYWORD = /^(default|constructor|null|undefined|true|false|this|self|any|void|string|number|boolean|object)$/;
const FILE_NAME = /^\w+\.(json|html|css|md|txt|xml|csv|ya?ml|toml|lock|log|env|sql|[cm]?[jt]sx?)$/;

export function isKeyword(word: string): boolean {
  return KEYWORD.test(word);
}

/** `A#b` and `A::b` as `A.b`. */
export function dotted(word: string): string {
  return word.replace(/::|(?<=[^.])#/g, ".").replace(/^(this|self)\./, "");
}

/** Every declaration of a name. To compare with a record, a file is read as it was for the `recorded` fingerprint. */
export async function sitesOf(repo: Repository, name: string, recorded?: string): Promise<Site[]> {
  const index = await repo.index();
  const sites: Site[] = [];
  for (const path of index.paths) {
    const file = index.files.get(path);
    if (file && methodFor(path, recorded).language === languageOf(path)) {
      if (!file.mentions(name)) continue;
      const { declarations, exports } = file;
      for (const one of declarations.filter((declared) => declared.name === name)) {
        const holder = declarations.find((other) => qualifiedName(other) === one.container)?.kind;
        const { local, kind, exported } = one;
        const inType = holder === "interface" || holder === "type";
        sites.push({ path, symbol: qualifiedName(one), local, kind, exported, inType });
      }
      const isAlias = exports.some(
        ([as, local]) => as === name && local !== name && declarations.some((one) => one.name === local),
      );
      if (isAlias) sites.push({ path, symbol: name });
    } else if (isCodePath(path)) {
      sites.push(
        ...(await repo.fingerprints.use(path, name, recorded)).declared.map(({ symbol }) => ({ path, symbol })),
      );
    }
  }
  return uniqueBy(sites, ({ path, symbol }) => `${path}#${symbol}`);
}

export function fits(word: string, { symbol }: Site): boolean {
  return symbol === word || symbol.endsWith(`.${word}`);
}

/** Whether a variable could be named after the class: `c` or `ctx` for `Context`, `req` for `WebRequest`. */
function abbreviates(receiver: string, holder: string): boolean {
  const short = receiver.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const noun = /\p{Lu}?\P{Lu}*$/u.exec(holder)?.[0].toLowerCase() ?? "";
  const letters = [...short].map((letter, at) => (at > 0 ? `[^${letter}]*${letter}` : letter));
  return short === holder.toLowerCase() || new RegExp(`^${letters.join("")}`, "u").test(noun);
}

/** What `store.evict` may mean among a module's own declarations of `evict`. */
function membersMeant(word: string, own: Site[]): Site[] {
  const parts = word.split(".");
  const [first = "", receiver] = [parts[0], parts.at(-2)];
  if (receiver === undefined || !/^[a-z]/.test(first) || first in globalThis) return [];
  const named = own.filter(
    ({ symbol }) => symbol.includes(".") && abbreviates(receiver, symbol.split(".").at(-2) ?? ""),
  );
  if (named.length > 0 || FILE_NAME.test(word)) return named;
  // An option that has the name of some method is chance.
  return own.filter(({ inType }) => !inType);
}

/** The closest meaning first: in the doc's own modules before elsewhere, and a whole declaration before a member. */
function closest(repo: Repository, scope: Scope, word: string, sites: Site[]): Site[] {
  const isOwn = ({ path }: Site): boolean => scope.modules.includes(repo.ownerOf(path) ?? "");
  const fitting = sites.filter((site) => fits(word, site));
  const source = fitting.filter(({ path }) => !repo.roles.isTest(path));
  const whole = source.filter(({ symbol, local }) => symbol === word && !local);
  // A plain word such as `body` is too easily some far name by chance, and `Error` is most likely the language's own.
  const isBuiltIn = /^[A-Z]/.test(word) && word in globalThis;
  const distinctive = !isBuiltIn && /[a-z][A-Z]|[_.#]/.test(word);
  const isKnownAfar = ({ kind, exported }: Site): boolean =>
    kind === undefined ||
    (isBuiltIn ? kind === "class" && !!exported : distinctive || !!exported || kind === "function" || kind === "class");
  const own = isBuiltIn ? [] : source.filter(isOwn);
  const ownSites = sites.filter((site) => isOwn(site) && !repo.roles.isTest(site.path) && !site.local);
  const tiers: [Site[], number][] = [
    [whole.filter(isOwn), MOST_MEANINGS],
    [own.filter(({ local }) => !local), MOST_MEANINGS],
    [whole.length > 2 ? whole : whole.filter(isKnownAfar), 2],
    [own, 2],
    [distinctive ? source : [], 2],
    [distinctive ? fitting.filter(isOwn) : [], 1],
    [membersMeant(word, ownSites), 1],
  ];
  const [chosen = [], most = 0] = tiers.find(([tier]) => tier.length > 0) ?? [];
  return chosen.length <= most ? chosen : [];
}

/** `files` are those that the same fact names: a symbol in one of them is the one meant. `sites` are all of the name. */
export async function meaningsOf(
  repo: Repository,
  scope: Scope,
  typed: string,
  files: string[],
): Promise<{ chosen: Site[]; sites: Site[] }> {
  const word = dotted(typed);
  if (KEYWORD.test(word) || !/^[\p{L}\p{N}_$#.]+$/u.test(word)) return { chosen: [], sites: [] };
  const sites = await sitesOf(repo, bareName(word));
  const named = sites.filter((site) => files.includes(site.path) && fits(word, site) && !site.local);
  const chosen = named.length > 0 && named.length <= MOST_MEANINGS ? named : closest(repo, scope, word, sites);
  return { chosen, sites };
}

/** Half-typed code loses declarations that are still there, and a file past the size limit is not read. */
export async function mayHide(repo: Repository, path: string, name: string): Promise<boolean> {
  const text = readSource(repo.root, path);
  if (text === undefined) return repo.exists(path);
  return !!(await repo.index()).files.get(path)?.traits.problem && hasWord(text, name.replace("#", ""));
}
