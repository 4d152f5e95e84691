// Tells a task from a follow-up or small talk, by what is left of a prompt once the words of any conversation are set aside.
import { filesNamedIn } from "../../briefing/facts/focus.js";
import type { FactIndex } from "../../briefing/facts/fact-index.js";
import { matchSymbols } from "../../briefing/facts/match-places.js";
import { matchWords } from "../../briefing/facts/match-words.js";
import type { Router } from "../../briefing/router.js";
import type { Locator } from "../../evidence/locate.js";
import { namedIn } from "../../evidence/locate/named.js";
import { standingOf, voiceOf, type Standing } from "../../evidence/locate/standing.js";
import type { DirectModule } from "../../graph/route.js";
import { uniqueBy } from "../../platform/order.js";
import { isFunctionWord, isUnspaced, isVagueWord, tokensOf, type Token, topicTerms } from "../../platform/terms.js";
import { isTalk } from "./talk-words.js";

const POINTS: Record<Standing, number> = { name: 3, symbol: 1.5, used: 1, seen: 0, unknown: -1 };
/** For a word of talk, such as "comment", that is also the name of a file here. One is not enough. */
const TALK_AS_NAME = 0.5;
/** Any long text has some words of the code, so it must score this much for each. */
const LEAST_FOR_A_WORD = 1 / 3;
/** So many files use most everyday words. With fewer, an unknown word says less and a known one more. */
const FULL_VOICE = 100;
/** Each costs a pass over the index. */
const MOST_WORDS = 60;
const FEWEST_SHARED = 2;
const MANY_FACTS = 100;

/** The prompt without its talk. */
export function topicOf(prompt: string): string {
  const spaced = ({ word, term }: Token): string => (isTalk(term) ? " " : isUnspaced(word) ? word : ` ${word} `);
  return tokensOf(prompt).map(spaced).join("").trim();
}

/** Whether the prompt names a file or symbol of the project, or is put in the words of its code. */
export function speaksOfCode({ index, past }: Locator, prompt: string): boolean {
  const tokens = uniqueBy(tokensOf(prompt), ({ term }) => term).filter(
    ({ term }) => !isFunctionWord(term) && !isVagueWord(term),
  );
  if (tokens.every(({ term }) => isTalk(term)) && !/[./]\w/.test(prompt)) return false;
  if (namedIn(index, prompt).length > 0) return true;
  const words = tokens
    .slice(0, MOST_WORDS)
    .map((token) => ({ ...token, talk: isTalk(token.term), standing: standingOf(index, past, token) }));
  // People write Chinese about English code, and a new identifier is judged by its parts.
  const readsScript = words.some(({ word, talk, standing }) => isUnspaced(word) && !talk && POINTS[standing] > 0);
  const telling = words.filter(
    ({ word, talk, compound, standing }) =>
      !talk && (POINTS[standing] > 0 || !(compound || (isUnspaced(word) && !readsScript))),
  );
  const voice = Math.min(1, voiceOf(index) / FULL_VOICE);
  const points = telling.reduce(
    (sum, { standing }) => sum + POINTS[standing] * (standing === "unknown" ? voice : 1),
    0,
  );
  const lent = TALK_AS_NAME * words.filter(({ talk, standing }) => talk && standing === "name").length;
  return points + lent >= Math.max(1 + voice, LEAST_FOR_A_WORD * telling.length);
}

/** A trigger such as "committing" may be all talk, so the prompt must hold the whole of it. */
function pullsTrigger(facts: FactIndex, prompt: string): boolean {
  const terms = new Set(topicTerms(prompt));
  return [...terms]
    .flatMap((term) => facts.find("triggers", term))
    .some((at) => {
      const { when, topic } = facts.fact(at);
      return topicTerms(when ?? topic ?? "").every((term) => terms.has(term));
    });
}

/** Among many facts, one will share a word with anything. */
function matchesFact(facts: FactIndex, topic: string): boolean {
  const fewest = facts.header.size < MANY_FACTS ? 1 : FEWEST_SHARED;
  return [...matchWords(facts, topic).values()].some(({ convincing, shared }) => convincing && shared >= fewest);
}

/** One word of a doc's prose is no match, since a doc with many facts holds most words. */
function matchesModule(router: Router, topic: string): boolean {
  const { modules, lowConfidence } = router.route(topic);
  const isFirm = ({ words, evidence }: DirectModule): boolean =>
    words.length >= FEWEST_SHARED || evidence.some((line) => !line.startsWith("doc:"));
  return !lowConfidence && modules.some(isFirm);
}

/** Whether the prompt is about a module, file or fact that the memory knows. It reads no code. */
export function speaksOfMemory(router: Router, facts: FactIndex, prompt: string): boolean {
  if (filesNamedIn(router.context, facts, prompt).length > 0 || matchSymbols(facts, prompt).length > 0) return true;
  const topic = topicOf(prompt);
  return pullsTrigger(facts, prompt) || (!!topic && (matchesModule(router, topic) || matchesFact(facts, topic)));
}
