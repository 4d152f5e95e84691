import { isVagueWord } from "../../platform/terms.js";

const SYNTAX = `any async await bool boolean break case catch const continue def default elif else enum eslint except extends
false finally fn func function implements instanceof int interface keyof let new nil none noqa null number pass private
protected pub public readonly return self static string super switch this throw todo true try typeof undefined unknown var void yield`;
const SYNTAX_WORDS = new Set(SYNTAX.split(/\s+/));

/** A word of any language's syntax, or of any piece of work. Counts can favour one by chance; no reviewer would. */
export function isPlainWord(word: string, term: string): boolean {
  return SYNTAX_WORDS.has(word) || isVagueWord(term);
}
