// An alias outranks everything else in a route, so only names that the project itself uses are proposed, and only
// where its history or its text shows that they mean this module and no other.
import { groupBy, uniqueBy } from "../../platform/order.js";
import { nameOf, parentOf } from "../../platform/paths.js";
import { plural } from "../../platform/text.js";
import { isFunctionWord, termsOf, tokensOf } from "../../platform/terms.js";
import { isEverydayWord } from "../../platform/tokens.js";
import type { Corpus, PastTask, Profile } from "./corpus.js";
import { isPlainWord } from "./plain-words.js";

export interface AliasChoice {
  alias: string;
  /** One line on where the name comes from and how well it has held. */
  reason: string;
  /** Newest first. */
  tasks: PastTask[];
}

const MOST_ALIASES = 4;
const LONGEST_ALIAS = 32;
const LEAST_SCOPE_USES = 2;
const LEAST_PRECISION = 0.8;
const LEAST_TEXT_SHARE = 0.3;
/** Names that any project has, for whatever it could not place. */
const VAGUE = new Set(
  termsOf(
    "src lib app core common shared base main index internal util helper type constant misc package source deps test",
  ),
);

function phraseOf(name: string): string {
  return tokensOf(name)
    .filter((token) => !token.compound)
    .map((token) => token.word)
    .join(" ");
}

/** The folder's name, and the scopes of the module's commits. */
function namesOf(profile: Profile, tasks: PastTask[]): { alias: string; origin: string }[] {
  const folder = profile.files.map(parentOf).sort((a, b) => a.length - b.length)[0] ?? "";
  const own = tasks.filter((task) => task.modules.includes(profile.id));
  const scopes = [...groupBy(own, (task) => phraseOf(nameOf(task.scope ?? "")))]
    .filter(([, uses]) => uses.length >= LEAST_SCOPE_USES)
    .sort((a, b) => b[1].length - a[1].length);
  return [
    { alias: phraseOf(nameOf(folder.replace(/\/(src|lib)$/, ""))), origin: `the name of ${folder}/` },
    ...scopes.map(([alias, uses]) => ({ alias, origin: `the scope of ${plural(uses.length, "commit")}` })),
  ];
}

function isName(alias: string): boolean {
  const tokens = tokensOf(alias);
  const telling = tokens.filter(
    ({ word, term }) => !VAGUE.has(term) && !isFunctionWord(term) && !isPlainWord(word, term),
  );
  return (
    alias.length > 2 &&
    alias.length <= LONGEST_ALIAS &&
    tokens.length <= 3 &&
    telling.length === tokens.length &&
    telling.length > 0 &&
    // An alias matches by its stem, so "issues" would take every "issue".
    !(tokens.length === 1 && [alias, alias.replace(/e?s$/, ""), alias.replace(/s$/, "")].some(isEverydayWord))
  );
}

export function chooseAliases(corpus: Corpus): Map<string, AliasChoice[]> {
  const tasksByTerm = groupBy(
    corpus.tasks.flatMap((task) => task.terms.map((term) => ({ term, task }))),
    ({ term }) => term,
  );
  const textShare = (profile: Profile, term: string): number =>
    (profile.uses.get(term)?.count ?? 0) /
    corpus.profiles.reduce((sum, { uses }) => sum + (uses.get(term)?.count ?? 0), 1);

  function choose(profile: Profile): AliasChoice[] {
    const names = uniqueBy(namesOf(profile, corpus.tasks), ({ alias }) => termsOf(alias).join(" "));
    return names
      .filter(({ alias }) => isName(alias) && alias !== phraseOf(profile.id))
      .flatMap(({ alias, origin }) => {
        const terms = termsOf(alias);
        const saying = (tasksByTerm.get(terms[0] ?? "") ?? [])
          .map(({ task }) => task)
          .filter((task) => terms.every((term) => task.terms.includes(term)));
        const tasks = saying.filter((task) => task.modules.includes(profile.id));
        const inText = Math.max(...terms.map((term) => textShare(profile, term)));
        const holds = (tasks.length + inText) / (saying.length + 1) >= LEAST_PRECISION && inText >= LEAST_TEXT_SHARE;
        const record =
          saying.length > 0
            ? `${tasks.length} of ${plural(saying.length, "commit")} that say it changed this module`
            : `${Math.round(100 * inText)}% of its uses in the source are in this module`;
        const reason = `${origin}; ${record}`;
        return holds ? [{ alias, reason, tasks }] : [];
      })
      .sort((a, b) => b.tasks.length - a.tasks.length)
      .slice(0, MOST_ALIASES);
  }

  return new Map(corpus.profiles.map((profile) => [profile.id, choose(profile)]));
}
