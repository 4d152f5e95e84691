// What is worth telling whoever opens a file, whatever their task: a revert that stands, or one fault fixed again and again.
import { isCodePath } from "../../languages/registry.js";
import { append } from "../../platform/order.js";
import { topicTerms } from "../../platform/terms.js";
import type { Entry } from "./entries.js";

/** After so many more edits or days, the file is no longer the one that the commit knew. */
const MOST_EDITS_SINCE = 20;
const MOST_DAYS = 730;
/** A wider commit is about no one file. */
const MOST_FILES = 8;
const FEWEST_FIXES = 3;
/** Of the commits that have a word in their subject, this share must be those fixes, or it is just the project's talk. */
const LEAST_SHARE = 0.2;

/** The most fixes whose subjects share a word that is not in the file's own path. */
function repeatedFixes(path: string, fixes: Entry[], uses: (term: string) => number): Entry[] {
  if (fixes.length < FEWEST_FIXES) return [];
  const own = new Set(topicTerms(path));
  const byTerm = new Map<string, Entry[]>();
  for (const fix of fixes) for (const term of fix.subjectTerms) if (!own.has(term)) append(byTerm, term, fix);
  const groups = [...byTerm].filter(([term, { length }]) => length >= Math.max(FEWEST_FIXES, LEAST_SHARE * uses(term)));
  return groups.map(([, group]) => group).sort((a, b) => b.length - a.length)[0] ?? [];
}

/** `edits` are the file's commits, newest first; `uses` counts the subjects that have a term. */
export function warningsOn(path: string, edits: Entry[], uses: (term: string) => number): Entry[][] {
  if (!isCodePath(path)) return [];
  const near = edits
    .slice(0, MOST_EDITS_SINCE)
    .filter(({ age, paths }) => age <= MOST_DAYS && paths.length <= MOST_FILES);
  const reverts = near.filter(({ sort, stored }) => sort === "revert" && !stored.restoredBy);
  const fixes = near.filter(({ sort }) => sort === "fix");
  return [...reverts.map((revert) => [revert]), repeatedFixes(path, fixes, uses)].filter(({ length }) => length > 0);
}
