// Lessons in commit bodies, of commits whose work still stands.
import { extname } from "node:path";
import { unique } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";
import { isFunctionWord, isVagueWord, termsOf } from "../../platform/terms.js";
import type { Revert } from "../commits/reverts.js";
import { sentencesOf } from "../commits/sentences.js";
import type { Commit } from "../history.js";
import { readChanges, shareStanding, type FileChange } from "./changes.js";
import { sayingsIn, type Saying } from "./commit-wording.js";
import { citing, type Lesson } from "./lesson.js";
import { filesNamedIn, isCurrent, namesIn } from "./mentions.js";
import { isProse, type Sources } from "./sources.js";

/** A commit that touches more says little of any one file. */
export const WIDEST_COMMIT = 30;
const MOST_FILES = 3;
const LEAST_STANDING = 0.6;
/** The share of a lesson's words that a comment must have to say the same. */
const SAID = 0.55;

function topicalTerms(text: string): string[] {
  return unique(termsOf(text)).filter((term) => term.length > 1 && !isFunctionWord(term) && !isVagueWord(term));
}

function shareIn(terms: string[], text: string): number {
  const held = new Set(termsOf(text));
  return terms.filter((term) => held.has(term)).length / Math.max(terms.length, 1);
}

/** Of a commit's changes, those that a saying is about: the files that it names, or else those that share its words. */
function changesMeant({ index }: Sources, { text }: Saying, changes: FileChange[]): FileChange[] {
  const [terms, named] = [topicalTerms(text), filesNamedIn(text)];
  const isAboutTests = /\b(?:tests?|mock\w*|fixtures?)\b/i.test(text.split(/; | — /)[0] ?? "");
  const fits = changes
    .filter(({ path }) => !isProse(path))
    .map((change) => {
      const isNamed = named.some((name) => `/${change.path}`.endsWith(`/${name}`));
      const weight = index.roles.isTest(change.path) && !isAboutTests ? 0.4 : 1;
      return {
        change,
        fit: weight * shareIn(terms, [change.path, ...change.added].join("\n")) + Number(isNamed) * 0.3,
      };
    })
    .sort((a, b) => b.fit - a.fit);
  const least = Math.max(0.2, 0.75 * (fits[0]?.fit ?? 0));
  const meant = fits.filter(({ fit }) => fit >= least).map(({ change }) => change);
  const tested = meant.filter(({ path }) => !index.roles.isTest(path));
  return isAboutTests || tested.length === 0 ? meant : tested;
}

/** Whether what it is about is there still: the change, its lines with these names, and each figure and flag. */
function stands({ textOf }: Sources, { words }: Saying, change: FileChange): boolean {
  const marks = [...namesIn(words), ...(words.match(/\b\d\w{2,}|--[\w-]{3,}/g) ?? [])];
  const written = marks.filter((mark) => change.added.some((line) => line.includes(mark)));
  const telling = change.added.filter((line) => written.some((mark) => line.includes(mark)));
  return (
    written.every((mark) => textOf(change.path).includes(mark)) &&
    [change.added, telling].every((lines) => shareStanding(change, lines) >= LEAST_STANDING)
  );
}

/** "Dockerfile is left as it is" is about that file, whatever the commit changed. */
function fileAtStart({ fileCalled }: Sources, words: string, from: string): string | undefined {
  const first = /^`?([\w./-]+)/.exec(words)?.[1] ?? "";
  if (filesNamedIn(first).length > 0) return nameOf(first) === nameOf(from) ? undefined : fileCalled(first, from);
  return namesIn(first).length > 0 ? fileCalled(first + extname(from), from) : undefined;
}

function isInComments(sources: Sources, { words }: Saying, files: string[]): boolean {
  const terms = topicalTerms(words);
  return files.some((path) => sources.commentsOf(path).some(({ lines }) => shareIn(terms, lines.join(" ")) >= SAID));
}

/** The commits that a later one has the last word over: it gives the same topic a line, and changes the same file. */
function revisedTopics(commits: Commit[]): (commit: Commit, topic: string, files: string[]) => boolean {
  const newest = new Map<string, Commit>();
  for (const commit of commits.filter(({ body }) => body.includes("):")).toReversed())
    for (const { topic } of sentencesOf(commit.body))
      if (topic) for (const file of commit.files) newest.set(`${topic}\n${file}`, commit);
  return (commit, topic, files) => files.some((file) => (newest.get(`${topic}\n${file}`) ?? commit) !== commit);
}

/** `commits` are newest first. */
export function lessonsInCommits(sources: Sources, commits: Commit[], reverts: Revert[]): Lesson[] {
  const overturned = new Set(
    reverts.flatMap(({ revert, undone, restored }) => [revert, restored ? undefined : undone]),
  );
  const said = commits
    .filter((commit) => commit.body !== "" && commit.files.length <= WIDEST_COMMIT && !overturned.has(commit))
    .map((commit) => ({ commit, sayings: sayingsIn(commit).filter(({ words }) => isCurrent(sources, words)) }))
    .filter(({ commit, sayings }) => sayings.length > 0 && commit.files.some((file) => sources.paths.has(file)));
  const changesOf = readChanges(
    sources,
    said.map(({ commit }) => commit),
  );
  const isRevised = revisedTopics(commits);

  return said.flatMap(({ commit, sayings }) =>
    sayings.flatMap((saying): Lesson[] => {
      const meant = changesMeant(sources, saying, changesOf.get(commit) ?? []);
      if (meant.length === 0 || meant.length > MOST_FILES || !meant.every((change) => stands(sources, saying, change)))
        return [];
      const changed = meant.map(({ path }) => path);
      const named = filesNamedIn(saying.words).flatMap(
        (mention) => sources.fileCalled(mention, changed[0] ?? "") ?? [],
      );
      const others = named.filter((path) => !changed.some((one) => nameOf(one) === nameOf(path)));
      const subject = fileAtStart(sources, saying.words, changed[0] ?? "");
      const appliesTo = subject && !changed.includes(subject) ? [subject] : unique([...changed, ...others]);
      if (saying.topic !== undefined && isRevised(commit, saying.topic, appliesTo)) return [];
      if (isInComments(sources, saying, appliesTo)) return [];
      const { kind, text, words, score } = saying;
      const isOfTests = appliesTo.every(sources.index.roles.isTest);
      const isOfProduct = appliesTo.some(sources.index.roles.isProduct);
      return [
        {
          kind,
          origin: "commit",
          text,
          appliesTo,
          ...citing(commit, [words]),
          score: score + (isOfProduct ? 0.04 : isOfTests ? -0.06 : 0),
        },
      ];
    }),
  );
}
