import { isFunctionWord, isVagueWord, termsOf, tokensOf } from "../../platform/terms.js";
import type { Report } from "./report.js";
import { hashPair, hashTerm } from "./term-index.js";

/** `joined` is two words of the task run together, as code would spell them; `pair` is the two side by side. */
type Form = "word" | "identifier" | "joined" | "pair";

/** What to look up, by hash. */
export type Query = Map<number, { form: Form; emphasis: number }>;

/** The emphasis of a word such as "fix". */
export const VAGUE = 0.35;
/** Every term costs a read of the index. Only a log of many pages has more. */
const MOST_TERMS = 1500;
const MOST_JOINED = 60;
/** Against a word of prose. */
const WORTHS = { title: 3, code: 0.5 };
/** A word counts half after so many others. */
const HALVED_AT = 200;

/** Calls `note` for each use of a term, with the number of words before it. */
function eachTerm(text: string, note: (hash: number, form: Form, emphasis: number, at: number) => void): void {
  const tokens = tokensOf(text).filter((token) => !isFunctionWord(token.term));
  const words = tokens.filter((token) => !token.compound);
  tokens.forEach(({ term, compound }, at) => {
    note(hashTerm(term), compound ? "identifier" : "word", isVagueWord(term) ? VAGUE : 1, at);
  });
  words.slice(0, MOST_TERMS / 6).forEach(({ word, term }, at) => {
    const before = words[at - 1];
    if (!before) return;
    note(hashPair(hashTerm(before.term), hashTerm(term)), "pair", 1, at);
    if (at < MOST_JOINED) note(hashTerm(termsOf(before.word + word).join("")), "joined", 1, at);
  });
}

/** For a title, or a task of a few words. */
export function queryOf(title: string): Query {
  const query: Query = new Map();
  const isSentence = title.trim().split(/\s+/, 3).length > 2;
  eachTerm(title, (hash, form, emphasis, at) => {
    if (query.size >= MOST_TERMS || (form === "joined" && query.has(hash))) return;
    // A sentence opens with what to do, and only then says to what.
    query.set(hash, { form, emphasis: at === 0 && isSentence ? Math.min(0.75, emphasis) : emphasis });
  });
  return query;
}

/** A term counts for more the more often and the earlier it is said, and for most in the title. */
export function wholeQuery({ title, prose, code }: Report): Query {
  const uses = new Map<number, { form: Form; emphasis: number; count: number }>();
  for (const [text, worth] of [
    [title, WORTHS.title],
    [prose, 1],
    [code, WORTHS.code],
  ] as const) {
    eachTerm(text, (hash, form, emphasis, at) => {
      const known = uses.get(hash);
      const count = worth / (1 + at / HALVED_AT);
      if (known) known.count += count;
      else if (uses.size < MOST_TERMS) uses.set(hash, { form, emphasis, count });
      if (known?.form === "joined") known.form = form;
    });
  }
  const query: Query = new Map();
  uses.forEach(({ form, emphasis, count }, hash) =>
    query.set(hash, { form, emphasis: (1.5 * emphasis * count) / (count + 2.5) }),
  );
  return query;
}
