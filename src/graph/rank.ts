// Ranks modules for a task in three tiers: owners of the files it names, then aliases, then weighted words.
import { compareText, groupBy, unique } from "../platform/order.js";
import { withoutTemplate } from "./issue-template.js";
import { findAliases } from "./rank-aliases.js";
import { leadsOf } from "./rank-checkouts.js";
import type { RankIndex } from "./rank-index.js";
import { namedFiles } from "./rank-owners.js";
import { isConvincing, matchWords, type WordHit } from "./rank-words.js";

export { buildRankIndex, type RankIndex } from "./rank-index.js";

export interface ModuleMatch {
  id: string;
  score: number;
  /** Why it matched, in short strings such as `alias "login"` and `path: cookie`. */
  evidence: string[];
  /** The task's words that matched. */
  words: string[];
}

export interface Ranking {
  /** Best first. */
  matches: ModuleMatch[];
  /** Nothing matched, or no more than might by chance. */
  lowConfidence: boolean;
}

interface Tally extends ModuleMatch {
  /** A file or an alias named it, so it is listed whatever else matched. */
  named: boolean;
  convincing: boolean;
  /** All it has is a word or two of its doc's prose. */
  passing: boolean;
}

const MOST_MATCHES = 5;
/** Past these, a match must be convincing on its own. */
const FIRST_FEW = 3;
/** Of the best score: anything less is the weak tail. */
const LEAST_SHARE = 0.4;
const PASSING_WORDS = 2;
const MOST_WORDS = 12;
const MOST_FILES = 3;
const TIER_STEP = 5;

function tallyOf(index: RankIndex, module: number, hits: WordHit[], known: number, lead = 0): Tally {
  const { id = "", prior = 0 } = index.modules[module] ?? {};
  // Only the heaviest count, or a long task would go to whichever module has the most words.
  const counted = hits.slice(0, MOST_WORDS);
  const byField = [...groupBy(counted, (hit) => hit.field)];
  return {
    id,
    score: counted.reduce((sum, hit) => sum + hit.weight, prior + lead),
    evidence: byField.map(([field, same]) => `${field}: ${same.map((hit) => hit.word).join(", ")}`),
    words: counted.map((hit) => hit.word),
    named: false,
    convincing: isConvincing(counted, known),
    passing: counted.length <= PASSING_WORDS && counted.every((hit) => hit.field === "doc"),
  };
}

/** The modules that a task is about. The same index and task give the same answer on any machine. */
export function rankModules(index: RankIndex, text: string): Ranking {
  const task = withoutTemplate(text);
  const owned = namedFiles(index, task).flatMap(({ path, owners }) => owners.map((id) => ({ id, path })));
  // Once a file has an owner, the names of the folders on the way to it are no further evidence.
  const prose = owned.length > 0 ? task.replace(/[!-~]+/g, (piece) => (/[\\/]/.test(piece) ? "" : piece)) : task;
  const { hits, known } = matchWords(index, prose);
  const leads = index.modules[0]?.checkout ? leadsOf(index, [...hits.values()].flat()) : [];
  const tallies = new Map(
    [...hits]
      .map(([module, own]) => tallyOf(index, module, own, known, leads[module]))
      .map((tally) => [tally.id, tally]),
  );
  const best = (): number => [...tallies.values()].reduce((most, tally) => Math.max(most, tally.score), 0);
  const scoreOf = (id: string): number => tallies.get(id)?.score ?? 0;
  function raise(id: string, score: number, evidence: string[], words: string[]): void {
    const before = tallies.get(id);
    const rest = before?.evidence.filter((line) => !line.startsWith("alias word")) ?? [];
    tallies.set(id, {
      id,
      score,
      evidence: [...evidence, ...rest],
      words: unique([...words, ...(before?.words ?? [])]),
      named: true,
      convincing: true,
      passing: false,
    });
  }

  const bestByWords = best();
  const byWords = new Map(tallies);
  /** Side by side, an alias leads its own checkout, and the others only if the task's words are not far more like theirs. */
  function aliasScore(module: number): number {
    const { id = "", checkout } = index.modules[module] ?? {};
    if (!checkout) return bestByWords + scoreOf(id);
    const own = index.modules.map((one) => (one.checkout?.name === checkout.name && byWords.get(one.id)?.score) || 0);
    return Math.max(...own) + Math.max(0, scoreOf(id) - (leads[module] ?? 0)) / 2;
  }
  for (const [module, found] of groupBy(findAliases(index.aliases, prose), (hit) => hit.alias[0])) {
    const id = index.modules[module]?.id ?? "";
    const words = unique(found.flatMap((hit) => hit.words));
    const evidence = found.map(({ alias: [, kind, text] }) => `${kind} "${text}"`);
    raise(id, aliasScore(module) + TIER_STEP * words.length, evidence, words);
  }
  for (const [id, files] of [...groupBy(owned, (file) => file.id)].reverse()) {
    const paths = unique(files.map((file) => file.path)).slice(0, MOST_FILES);
    raise(
      id,
      best() + TIER_STEP,
      paths.map((path) => `owns ${path}`),
      paths,
    );
  }

  const ranked = [...tallies.values()]
    .map((tally) => ({ ...tally, score: Math.round(tally.score * 100) / 100 }))
    .sort((a, b) => b.score - a.score || compareText(a.id, b.id));
  const weakest = (owned.length > 0 ? best() : bestByWords) * LEAST_SHARE;
  // Where the task names a module, a chance match beside it would only put stray facts in a brief.
  const holdsUp = (tally: Tally, at: number): boolean =>
    ranked[0]?.named ? tally.convincing && !tally.passing : at < FIRST_FEW || tally.convincing;
  const listed = ranked.filter(
    (tally, at) => tally.named || (at < MOST_MATCHES && tally.score >= weakest && holdsUp(tally, at)),
  );
  return {
    matches: listed.map(({ id, score, evidence, words }) => ({ id, score, evidence, words })),
    lowConfidence: !listed.slice(0, FIRST_FEW).some((tally) => tally.convincing),
  };
}
