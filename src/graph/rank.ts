// Ranks modules for a task in three tiers: owners of the files it names, then aliases, then weighted words.
import { compareText, groupBy, unique, uniqueBy } from "../platform/order.js";
import { tokensOf } from "../platform/terms.js";
import { findAliases } from "./rank-aliases.js";
import { FIELDS, type RankIndex } from "./rank-index.js";
import { namedFiles } from "./rank-owners.js";
import { lookUp } from "./rank-table.js";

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
  lowConfidence: boolean;
}

const MOST_MATCHES = 5;
const MOST_WORDS = 12;
const TIER_STEP = 5;

function matchWords(index: RankIndex, task: string): Map<string, ModuleMatch> {
  const hits = uniqueBy(tokensOf(task), (token) => token.term).flatMap(({ word, term }) => {
    const numbers = lookUp(index.terms, term)?.split(",").map(Number) ?? [];
    return Array.from({ length: numbers.length / 3 }, (_, n) => {
      const [at = 0, field = 0, weight = 0] = numbers.slice(3 * n, 3 * n + 3);
      return { word, at, field, weight };
    });
  });
  const matches = new Map<string, ModuleMatch>();
  for (const [at, all] of groupBy(hits, (hit) => hit.at)) {
    const { id = "", prior = 0 } = index.modules[at] ?? {};
    const shown = all.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_WORDS);
    const evidence = [...groupBy(shown, (hit) => hit.field)].map(
      ([field, same]) => `${FIELDS[field]}: ${same.map((hit) => hit.word).join(", ")}`,
    );
    const score = prior + all.reduce((sum, hit) => sum + hit.weight, 0) / 100;
    matches.set(id, { id, score, evidence, words: shown.map((hit) => hit.word) });
  }
  return matches;
}

/** The modules that a task is about. The same index and task give the same answer on any machine. */
export function rankModules(index: RankIndex, task: string): Ranking {
  const matches = matchWords(index, task);
  const bestByWords = Math.max(0, ...[...matches.values()].map((match) => match.score));
  const certain = new Set<string>();
  function raise(id: string, gain: number, evidence: string[], words: string[]): void {
    const known = matches.get(id) ?? { score: 0, evidence: [], words: [] };
    const rest = known.evidence.filter((line) => !line.startsWith("alias word"));
    matches.set(id, {
      id,
      score: known.score + gain,
      evidence: [...evidence, ...rest],
      words: unique([...words, ...known.words]),
    });
    certain.add(id);
  }

  for (const [at, hits] of groupBy(findAliases(index.aliases, task), (hit) => hit.alias[0])) {
    const words = unique(hits.flatMap((hit) => hit.words));
    const evidence = hits.map(({ alias: [, kind, text] }) => `${kind} "${text}"`);
    raise(index.modules[at]?.id ?? "", bestByWords + TIER_STEP * words.length, evidence, words);
  }
  const named = namedFiles(index.modules, task).flatMap(({ path, owners }) => owners.map((id) => ({ id, path })));
  let floor = Math.max(0, ...[...matches.values()].map((match) => match.score));
  for (const [id, files] of [...groupBy(named, (file) => file.id)].reverse()) {
    const paths = unique(files.map((file) => file.path)).slice(0, 3);
    floor += TIER_STEP;
    raise(
      id,
      floor - (matches.get(id)?.score ?? 0),
      paths.map((path) => `owns ${path}`),
      paths,
    );
  }

  const ranked = [...matches.values()]
    .map((match) => ({ ...match, score: Math.round(match.score * 100) / 100 }))
    .sort((a, b) => b.score - a.score || compareText(a.id, b.id));
  const weakest = (ranked[0]?.score ?? 0) * 0.35;
  const kept = ranked.filter((match, at) => certain.has(match.id) || (at < MOST_MATCHES && match.score >= weakest));
  return { matches: kept, lowConfidence: certain.size === 0 && bestByWords < 2.5 };
}
