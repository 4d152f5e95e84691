import { groupBy, uniqueBy } from "../platform/order.js";
import { isFunctionWord, isVagueWord, tokensOf, type Token } from "../platform/terms.js";
import { FIELDS, type Field, type RankIndex } from "./rank-index.js";
import { lookUp } from "./rank-table.js";

export interface WordHit extends Token {
  /** The module's place in the index. */
  module: number;
  field: Field;
  weight: number;
}

export interface WordMatches {
  /** By module, heaviest first. */
  hits: Map<number, WordHit[]>;
  /** Of the task's words that could tell its topic, the share that any doc knows. */
  known: number;
}

const MOST_JOINED = 60;
/** The least weight of a name that few modules share. */
const DISTINCT_NAME = 1.2;
const LEAST_SUPPORT = 3;

/** Each two neighbours as one word, since a doc may say `sourcemap` where a task says `source map`. */
function joinedWords(tokens: Token[]): Token[] {
  const words = tokens.slice(0, MOST_JOINED).filter((token) => !token.compound);
  const joins = ({ word, term }: Token): boolean => /^[a-z]+$/.test(word) && !isFunctionWord(term);
  return words.flatMap((token, at) => {
    const before = words[at - 1];
    if (!before || !joins(before) || !joins(token)) return [];
    return tokensOf(before.word + token.word).map(({ term }) => ({
      term,
      word: `${before.word} ${token.word}`,
      compound: true,
    }));
  });
}

function isTelling({ term, compound }: Token): boolean {
  return !compound && !isFunctionWord(term) && !isVagueWord(term);
}

export function matchWords(index: RankIndex, task: string): WordMatches {
  const written = tokensOf(task);
  const tokens = uniqueBy([...written, ...joinedWords(written)], (token) => token.term);
  const hits = tokens.flatMap((token) => {
    const numbers = lookUp(index.terms, token.term)?.split(",").map(Number) ?? [];
    return Array.from({ length: numbers.length / 3 }, (_, at): WordHit => {
      const [module = 0, field = 0, weight = 0] = numbers.slice(3 * at, 3 * at + 3);
      return { ...token, module, field: FIELDS[field] ?? "doc", weight: weight / 100 };
    });
  });
  const matched = new Set(hits.flatMap((hit) => hit.word.split(" ")));
  const telling = tokens.filter(isTelling);
  const known = telling.filter(({ word }) => matched.has(word)).length / (telling.length || 1);
  return {
    hits: groupBy(
      hits.sort((a, b) => b.weight - a.weight),
      (hit) => hit.module,
    ),
    known,
  };
}

/**
 * Whether the words that matched a module are more than chance. Among many keywords some word of any sentence is
 * bound to turn up, so one alone counts only where the rest of the task is in the project's language too.
 */
export function isConvincing(hits: WordHit[], known: number): boolean {
  const telling = hits.filter((hit) => !isVagueWord(hit.term));
  if (telling.some((hit) => (hit.field === "name" || hit.field === "tag") && hit.weight >= DISTINCT_NAME)) return true;
  // What a person wrote is chosen, where keywords are only counted.
  const support = telling.reduce((sum, hit) => sum + hit.weight * (hit.field === "keyword" ? 1 : 3), 0);
  const alone = telling.length === 1 && telling[0]?.field === "keyword";
  // Several words ask less of the rest, since a map of a few modules knows few words even of a task that is about it.
  return support * (alone ? known / 2 : Math.sqrt(known)) >= LEAST_SUPPORT;
}
