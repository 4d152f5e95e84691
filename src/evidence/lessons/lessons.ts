import { findReverts } from "../commits/reverts.js";
import type { Commit } from "../history.js";
import { lessonsInComments } from "./comments.js";
import { lessonsInCommits } from "./commits.js";
import { findGenerated } from "./generated.js";
import type { Lesson } from "./lesson.js";
import { lessonsInReverts } from "./reverts.js";
import type { Sources } from "./sources.js";

/** Below this, a reader would reject more drafts than they keep. */
const LEAST_SCORE = 0.6;

/** In a doc it would lead nowhere, which `verify --drift` takes for a broken fact. */
const RELATIVE_LINK = /\]\((?!https?:)/;

/** What comments, headers and history say, in no order. */
export function draftLessons(sources: Sources, commits: Commit[]): Lesson[] {
  const generated = findGenerated(sources);
  const reverts = findReverts(commits);
  return [
    ...generated.lessons,
    ...lessonsInComments(sources, generated.files),
    ...lessonsInReverts(sources, reverts),
    ...lessonsInCommits(sources, commits, reverts),
  ].filter(({ score, text }) => score >= LEAST_SCORE && !RELATIVE_LINK.test(text.replace(/`[^`]*`/g, "")));
}
