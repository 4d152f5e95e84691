import { isFunctionWord, termsOf, tokensOf } from "../../platform/terms.js";
import { hashPair, hashTerm } from "./shelf.js";

/** `joined` is two words of the task run together, as code would spell them; `pair` is the two side by side. */
export type Form = "word" | "identifier" | "joined" | "pair";

/** A long task says what it is about early on, and every term costs a pass over the index. */
const MOST_TOKENS = 120;

/** The hashes to look up for a task. */
export function queryOf(task: string): Map<number, Form> {
  const query = new Map<number, Form>();
  const tokens = tokensOf(task).filter((token) => !isFunctionWord(token.term));
  for (const { term, compound } of tokens) {
    if (query.size < MOST_TOKENS) query.set(hashTerm(term), compound ? "identifier" : "word");
  }
  const words = tokens.filter((token) => !token.compound).slice(0, MOST_TOKENS / 3);
  words.forEach(({ word, term }, at) => {
    const before = words[at - 1];
    if (!before) return;
    query.set(hashPair(hashTerm(before.term), hashTerm(term)), "pair");
    const joined = hashTerm(termsOf(before.word + word).join(""));
    if (!query.has(joined)) query.set(joined, "joined");
  });
  return query;
}
