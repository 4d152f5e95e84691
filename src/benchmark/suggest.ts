import type { Context } from "../context/model.js";
import { findAliases, indexAliases, plainTokens, type Alias } from "../graph/rank-aliases.js";
import { matchWords } from "../graph/rank-words.js";
import { buildRankIndex, rankModules, type RankIndex } from "../graph/rank.js";
import { groupBy, sumOf, unique } from "../platform/order.js";
import { isFunctionWord, isUnspaced, isVagueWord, termsOf } from "../platform/terms.js";
import type { Fixture } from "./fixtures.js";

export interface Suggestion {
  module: string;
  alias: string;
}

const MOST_WORDS = 3;
const WORDS_READ = 40;
const MOST_TRIES = 12;

/** Runs of the task's words that could be a name: none is grammar or filler. */
function phrasesOf(task: string): string[] {
  const tokens = plainTokens(task).slice(0, WORDS_READ);
  const phrases = tokens.flatMap((_, start) =>
    Array.from({ length: MOST_WORDS }, (_, more) => tokens.slice(start, start + more + 1)),
  );
  const names = phrases.filter((phrase) =>
    phrase.every(({ term }) => term.length > 1 && !isFunctionWord(term) && !isVagueWord(term)),
  );
  const texts = names.map((phrase) =>
    phrase.map((token) => token.word).join(phrase.every(({ word }) => isUnspaced(word)) ? "" : " "),
  );
  return unique(texts);
}

/** Higher for words that the module's doc has and others' lack. Two words are safer than one, and likelier to recur than three. */
function fitOf(index: RankIndex, module: number, phrase: string): number {
  const { hits } = matchWords(index, phrase);
  const weights = [...hits].map(([at, own]) => ({ at, weight: sumOf(own, (hit) => hit.weight) }));
  const own = weights.find(({ at }) => at === module)?.weight ?? 0;
  const rival = Math.max(0, ...weights.map(({ at, weight }) => (at === module ? 0 : weight)));
  const words = termsOf(phrase).length;
  return (own - rival / 2) / words + (words === 2 ? 2 : 0) + Math.min(phrase.length, 16) / 16;
}

/** Gives, for a missed fixture, an alias that puts an expected module first and costs no other fixture its hit. */
export function aliasSuggester(context: Context, fixtures: Fixture[]): (missed: Fixture) => Suggestion | undefined {
  const index = buildRankIndex(context);
  const byTerm = groupBy(
    fixtures.flatMap((fixture) => [...new Set(termsOf(fixture.task))].map((term) => ({ term, fixture }))),
    ({ term }) => term,
  );
  const hits = (ranks: RankIndex, { task, expected }: Fixture): boolean =>
    expected.includes(rankModules(ranks, task).matches[0]?.id ?? "");

  function mends(missed: Fixture, alias: Alias): boolean {
    if (findAliases(index.aliases, alias[2]).some((hit) => hit.words.length === termsOf(alias[2]).length)) return false;
    const after = { ...index, aliases: indexAliases([...index.aliases.aliases, alias]) };
    const touched = byTerm.get(termsOf(alias[2])[0] ?? "") ?? [];
    return hits(after, missed) && touched.every(({ fixture }) => hits(after, fixture) || !hits(index, fixture));
  }

  return (missed) => {
    const options = missed.expected.flatMap((module) => {
      const at = index.modules.findIndex(({ id }) => id === module);
      return phrasesOf(missed.task).map((alias) => ({ module, at, alias, fit: fitOf(index, at, alias) }));
    });
    const best = options
      .sort((a, b) => b.fit - a.fit)
      .slice(0, MOST_TRIES)
      .find(({ at, alias }) => mends(missed, [at, "alias", alias]));
    return best && { module: best.module, alias: best.alias };
  };
}
