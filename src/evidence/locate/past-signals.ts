// Commits that read like the task vote for their files.
import { add, columns, mapped, raise, rarity, type Column, type Ground } from "./evidence.js";
import { IN_SUBJECT } from "./past-index.js";
import type { Query } from "./query.js";
import { recordsWith, type Postings } from "./term-index.js";

/** The commits that have each term, by its hash. */
export type Said = Map<number, Postings & { rarity: number }>;

/** A word of a commit's body, against one of its subject. */
export const BODY_WORTH = 0.45;
/** A commit counts half after so many others. */
const HALVED_AT = 800;

export function commitsSaying({ past }: Ground, query: Query): Said {
  const said: Said = new Map();
  for (const hash of query.keys()) {
    const postings = recordsWith(past, hash);
    said.set(hash, { ...postings, rarity: rarity(postings.records.length, past.header.commits) });
  }
  return said;
}

/** How much a commit says of each of its files today. */
export function weightOf({ commits }: Ground, commit: number): number {
  return (commits.shares[commit] as number) / 1000 / (1 + (commits.ages[commit] as number) / HALVED_AT);
}

/** How much of the query each commit has. */
function overlapsOf({ past }: Ground, query: Query, said: Said): Column {
  const overlaps = new Float64Array(past.header.commits);
  query.forEach(({ form, emphasis }, hash) => {
    const { records, values, rarity: rare } = said.get(hash) as Postings & { rarity: number };
    const worth = rare * emphasis * (form === "pair" ? 0.5 : 1);
    for (let at = 0; at < records.length; at++)
      add(overlaps, records[at] as number, (values[at] as number) & IN_SUBJECT ? worth : BODY_WORTH * worth);
  });
  return overlaps;
}

export function votesOf(ground: Ground, query: Query, said: Said): Record<"votes" | "bestVote", Column> {
  const { starts, files, subjectLengths, lengths } = ground.commits;
  const overlaps = overlapsOf(ground, query, said);
  const { votes, bestVote } = columns(ground.index.size, ["votes", "bestVote"]);
  let allVotes = 0.02;
  for (let commit = 0; commit < overlaps.length; commit++) {
    if (!overlaps[commit]) continue;
    const inSubject = subjectLengths[commit] as number;
    const length = inSubject + BODY_WORTH ** 2 * ((lengths[commit] as number) - inSubject);
    const likeness = (overlaps[commit] as number) / Math.sqrt(length + 3);
    // Cubed, so that one close commit outvotes many that share a word.
    const vote = likeness * likeness * likeness * weightOf(ground, commit);
    allVotes += vote;
    for (let at = starts[commit] as number; at < (starts[commit + 1] as number); at++) {
      const file = ground.places[files[at] as number] as number;
      if (file < 0) continue;
      add(votes, file, vote);
      raise(bestVote, file, vote);
    }
  }
  return { votes: mapped(votes, (sum) => Math.sqrt(sum / allVotes)), bestVote: mapped(bestVote, Math.cbrt) };
}

/** For each file, how often it changed along with the `seeds`, each of which has the worth given. */
export function changedWith(ground: Ground, seeds: Column): Column {
  const {
    commits: { starts, files },
    places,
  } = ground;
  const isSeed = new Uint8Array(places.length);
  for (let at = 0; at < places.length; at++) if (seeds[places[at] as number]) isSeed[at] = 1;
  const [uses, company] = [new Float64Array(seeds.length), new Float64Array(seeds.length)];
  const found: [commit: number, seed: number][] = [];
  for (let at = 0, commit = 0; at < files.length; at++) {
    if (!isSeed[files[at] as number]) continue;
    while ((starts[commit + 1] as number) <= at) commit++;
    const seed = places[files[at] as number] as number;
    add(uses, seed, weightOf(ground, commit));
    found.push([commit, seed]);
  }
  for (const [commit, seed] of found) {
    const worth = ((seeds[seed] as number) * weightOf(ground, commit)) / ((uses[seed] as number) + 1);
    for (let at = starts[commit] as number; at < (starts[commit + 1] as number); at++) {
      const file = places[files[at] as number] as number;
      if (file >= 0 && file !== seed) add(company, file, worth);
    }
  }
  return company;
}
