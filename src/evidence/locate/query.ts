import { isFunctionWord, isVagueWord, termsOf, tokensOf } from "../../platform/terms.js";
import { hashPair, hashTerm } from "./term-index.js";

/** `joined` is two words of the task run together, as code would spell them; `pair` is the two side by side. */
type Form = "word" | "identifier" | "joined" | "pair";

export type Query = Map<number, { form: Form; emphasis: number }>;

/** The emphasis of a word such as "fix". */
export const VAGUE = 0.35;
/** A long task says what it is about early on, and every term costs a pass over the index. */
const MOST_TOKENS = 120;

/** What to look up for a task, by hash. */
export function queryOf(task: string): Query {
  const query: Query = new Map();
  const tokens = tokensOf(task).filter((token) => !isFunctionWord(token.term));
  const words = tokens.filter((token) => !token.compound).slice(0, MOST_TOKENS / 3);
  tokens.forEach(({ term, compound }, at) => {
    // A sentence opens with what to do, and only then says to what.
    const emphasis = isVagueWord(term) ? VAGUE : at === 0 && words.length > 2 ? 0.75 : 1;
    if (query.size < MOST_TOKENS) query.set(hashTerm(term), { form: compound ? "identifier" : "word", emphasis });
  });
  words.forEach(({ word, term }, at) => {
    const before = words[at - 1];
    if (!before) return;
    query.set(hashPair(hashTerm(before.term), hashTerm(term)), { form: "pair", emphasis: 1 });
    const joined = hashTerm(termsOf(before.word + word).join(""));
    if (!query.has(joined)) query.set(joined, { form: "joined", emphasis: 1 });
  });
  return query;
}
