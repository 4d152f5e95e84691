import { isKorean } from "../platform/korean.js";
import { fold, isUnspaced, tokensOf, type Token } from "../platform/terms.js";
import { lookUp, writeTable } from "./rank-table.js";

/** A phrase that a person tied to a module, by the module's place in the index. */
export type Alias = [module: number, kind: "alias" | "route", text: string];

export interface AliasIndex {
  aliases: Alias[];
  /** From a phrase's keys to places in `aliases`. */
  keys: string;
  /** Those matched as text, since words do not capture them: Chinese, Japanese, `c++`. */
  literal: number[];
  longest: number;
}

export interface AliasHit {
  alias: Alias;
  words: string[];
}

const SIGNS = /\w[+#]/;

export function plainTokens(text: string): Token[] {
  return tokensOf(text).filter((token) => !token.compound);
}

const wordsOf = (tokens: Token[]): string[] => tokens.map((token) => token.word);

/** By stems, for plurals; and run together, so that `web socket`, `WebSocket` and `websocket` are one. */
function keysOf(tokens: Token[]): string[] {
  const joined = tokens.map(({ word, term }) => (isKorean(word) ? term : word)).join("");
  return [tokens.map((token) => token.term).join(" "), `=${joined.length > 4 ? joined.replace(/s$/, "") : joined}`];
}

function literalForm(text: string): string {
  return fold(text)
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ (?=[\u3000-\u9fff])|(?<=[\u3000-\u9fff]) /g, "")
    .trim();
}

export function indexAliases(aliases: Alias[]): AliasIndex {
  const keys = new Map<string, string>();
  const literal: number[] = [];
  let longest = 0;
  aliases.forEach(([, , text], at) => {
    const tokens = plainTokens(text);
    if (isUnspaced(text) || tokens.length === 0 || SIGNS.test(text)) literal.push(at);
    else {
      // One more, for an alias that the task writes as two words.
      longest = Math.max(longest, tokens.length + 1);
      for (const key of keysOf(tokens)) keys.set(key, keys.has(key) ? `${keys.get(key)} ${at}` : `${at}`);
    }
  });
  return { aliases, keys: writeTable(keys), literal, longest: Math.min(longest, 12) };
}

function holdsLiteral(task: string, phrase: string): boolean {
  if (phrase === "") return false;
  const joins = (a = "", b = ""): boolean => /\w/.test(a) && /\w/.test(b);
  for (let at = task.indexOf(phrase); at >= 0; at = task.indexOf(phrase, at + 1)) {
    if (!joins(task[at - 1], phrase[0]) && !joins(phrase.at(-1), task[at + phrase.length])) return true;
  }
  return false;
}

/** The aliases that the task holds as whole phrases. */
export function findAliases(index: AliasIndex, task: string): AliasHit[] {
  const found = new Map<number, string[]>();
  const tokens = index.longest > 0 ? plainTokens(task) : [];
  for (let start = 0; start < tokens.length; start++) {
    for (let end = start + 1; end <= Math.min(tokens.length, start + index.longest); end++) {
      const phrase = tokens.slice(start, end);
      for (const at of keysOf(phrase).flatMap((key) => lookUp(index.keys, key)?.split(" ").map(Number) ?? [])) {
        if (!found.has(at)) found.set(at, wordsOf(phrase));
      }
    }
  }
  const text = index.literal.length > 0 ? literalForm(task) : "";
  for (const at of index.literal) {
    const phrase = literalForm(index.aliases[at]?.[2] ?? "");
    if (holdsLiteral(text, phrase)) found.set(at, [phrase]);
  }
  return index.aliases.flatMap((alias, at) => {
    const words = found.get(at);
    return words ? [{ alias, words }] : [];
  });
}
