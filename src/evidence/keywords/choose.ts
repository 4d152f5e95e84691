// A keyword's weight is how strongly it points to the module. Of the many that do, those are kept that a task is
// also likely to say. The coefficients were fitted on past tasks of several repositories.
import type { Keyword } from "../../context/model.js";
import { compareText, groupBy, sumOf } from "../../platform/order.js";
import { termsOf } from "../../platform/terms.js";
import type { Corpus, Profile, Use } from "./corpus.js";
import { isPlainWord } from "./plain-words.js";

export interface Choice extends Keyword {
  term: string;
}

interface Candidate {
  profile: Profile;
  /** The module's share of all work. */
  share: number;
  term: string;
  use: Use;
}

const MOST_KEYWORDS = 60;
/** Leaves room for aliases and `activity` in the 1,500 bytes that a reviewer is asked to read. */
const MOST_BYTES = 1200;
const BYTES_AROUND_WORD = 7;
const MOST_WEIGHT = 9;
const LONGEST_WORD = 20;
/** A number says something only as a status code or a year; a hash never does. */
const NOISE = /^(\d{1,2}|\d{5,})$|^\d+[a-z]\w*$|^(?=.*\d)[\da-f]{6,}$/;

/** For the modules that share one term, how strongly it points to each. */
function strengths(corpus: Corpus, term: string, rivals: Candidate[]): number[] {
  const rarity = Math.log((corpus.files + 2) / ((corpus.inFiles.get(term) ?? 1) + 0.5)) / Math.log(corpus.files + 2);
  const usualInCommits = ((corpus.inCommits.get(term) ?? 0) + 1) / (corpus.commits || 1);
  const usualDensity = sumOf(rivals, ({ use, share }) => use.density * share) + 7e-5;
  const allUses = sumOf(rivals, ({ use }) => use.count) + 3;
  const own = rivals.map(
    ({ use, profile }) =>
      0.15 +
      1.45 * Math.log(1 + use.commits ** 2 / (use.commits + 0.3) / (profile.commits + 8) / usualInCommits) +
      1.2 * Math.log(1 + use.density / usualDensity) +
      (1.9 * use.count) / allUses +
      rarity * (4.2 * Math.sqrt(use.symbols) + 2.4 * Math.sqrt(use.names)),
  );
  // What every module gains from a word sets none apart.
  const usual = rivals.reduce((total, { share }, at) => total + share * (own[at] ?? 0), 0);
  return own.map((strength) => Math.max(0, strength - 0.8 * usual));
}

/** In proportion to the chance that a task for the module says the term. */
function likelihood(corpus: Corpus, { term, use }: Candidate): number {
  return (
    (use.commits + 0.02) ** 0.3 *
    ((corpus.inCommits.get(term) ?? 0) + 0.3) ** 0.4 *
    (use.density + 1e-5) ** 0.03 *
    (use.symbols + 0.01) ** 0.22 *
    (use.names + 0.01) ** 0.13 *
    (use.comments + 0.01) ** 0.1 *
    (use.compound ? 0.3 : 1)
  );
}

function spellingOf({ spellings }: Use): string {
  return [...spellings].sort(([a, x], [b, y]) => y - x || compareText(a, b))[0]?.[0] ?? "";
}

function isReadable(word: string, term: string): boolean {
  return word.length <= LONGEST_WORD && !NOISE.test(word) && !isPlainWord(word, term) && termsOf(word).join() === term;
}

/** Each module's keywords, heaviest first. */
export function chooseKeywords(corpus: Corpus): Map<string, Choice[]> {
  const allActivity = sumOf(corpus.profiles, (profile) => profile.activity + 0.5);
  const candidates = corpus.profiles.flatMap((profile) =>
    [...profile.uses].map(([term, use]): Candidate => ({
      profile,
      share: (profile.activity + 0.5) / allActivity,
      term,
      use,
    })),
  );
  const rated = [...groupBy(candidates, (candidate) => candidate.term)].flatMap(([term, rivals]) => {
    const all = strengths(corpus, term, rivals);
    return rivals.map((candidate, at) => {
      const strength = all[at] ?? 0;
      // A busy module is worth naming even on a weak word, since only a module that matched is ranked at all.
      return { candidate, strength, worth: likelihood(corpus, candidate) * (strength ** 1.5 + 0.65 * candidate.share) };
    });
  });
  const chosen = new Map<string, Choice[]>();
  for (const [id, all] of groupBy(rated, ({ candidate }) => candidate.profile.id)) {
    all.sort((a, b) => b.worth - a.worth || compareText(a.candidate.term, b.candidate.term));
    const choices: Choice[] = [];
    let bytes = 0;
    for (const {
      candidate: { term, use },
      strength,
      worth,
    } of all) {
      if (choices.length === MOST_KEYWORDS || worth < 0.002 * (all[0]?.worth ?? 0)) break;
      const word = spellingOf(use);
      if (!isReadable(word, term)) continue;
      bytes += Buffer.byteLength(word) + BYTES_AROUND_WORD;
      if (bytes > MOST_BYTES) break;
      choices.push({ word, term, weight: Math.min(MOST_WEIGHT, Math.max(1, Math.round(strength))) });
    }
    chosen.set(
      id,
      choices.sort((a, b) => b.weight - a.weight),
    );
  }
  return chosen;
}
