// What was tried and taken back, where the revert says why.
import type { Revert } from "../commits/reverts.js";
import { sentencesOf } from "../commits/sentences.js";
import { parseSubject } from "../history.js";
import { readChanges, shareStanding, type FileChange } from "./changes.js";
import { WIDEST_COMMIT } from "./commits.js";
import { citing, type Lesson } from "./lesson.js";
import { isWhole, LONGEST_PASSAGE } from "./passages.js";
import { isOwnWork, isProse, type Sources } from "./sources.js";

const MOST_FILES = 4;

const HARM =
  /\b(?:because|since|br(?:eaks?|oke|oken|eaking)|caus(?:es?|ed|ing)|regress\w+|fail(?:s|ed|ing|ures?)?|crash\w*|hangs?|leak\w*|slow\w*|incompatible|deadlocks?|(?:does|did|do)(?: not|n['’]t)|cannot|can['’]t|no longer)\b/i;
/** The change itself was not found wanting. */
const NO_VERDICT =
  /\b(?:accident\w*|mistakenly|by mistake|temporar\w+|for now|until|re-?land|re-?apply|wrong branch|next (?:major|minor|release)|will (?:be|re))\b/i;

function reasonIn({ revert }: Revert): string | undefined {
  const sentences = sentencesOf(revert.body).map(({ text }) => text);
  if (sentences.some((text) => NO_VERDICT.test(text))) return undefined;
  const told = sentences.filter((text) => !/^revert\b/i.test(text));
  const at = told.findIndex((text) => HARM.test(text) && text.split(" ").length >= 5);
  if (at < 0) return undefined;
  // "It breaks" needs only the subject, and "it breaks there" the sentence before.
  const reason = told
    .slice(/\bthere\b(?! (?:is|are|was))/.test(told[at] ?? "") ? Math.max(at - 1, 0) : at, at + 1)
    .join(" ");
  return reason.length <= LONGEST_PASSAGE && isWhole(reason) ? reason : undefined;
}

/** What the revert put back is there, and what it took out has not returned. */
function holds(change: FileChange): boolean {
  const gone = change.removed.filter((line) => !change.added.includes(line));
  return shareStanding(change, change.added) >= 0.5 && (gone.length === 0 || shareStanding(change, gone) < 0.5);
}

export function lessonsInReverts(sources: Sources, reverts: Revert[]): Lesson[] {
  const reasoned = reverts.flatMap((each) => {
    const reason = each.restored || each.revert.files.length > WIDEST_COMMIT ? undefined : reasonIn(each);
    return reason ? [{ ...each, reason }] : [];
  });
  const changesOf = readChanges(
    sources,
    reasoned.map(({ revert }) => revert),
  );
  return reasoned.flatMap(({ revert, undone, reason }): Lesson[] => {
    const changes = (changesOf.get(revert) ?? []).filter(({ path }) => isOwnWork(sources, path) && !isProse(path));
    if (changes.length === 0 || changes.length > MOST_FILES || !changes.every(holds)) return [];
    const tried = undone
      ? `Tried and reverted: "${parseSubject(undone.subject).text}"`
      : parseSubject(revert.subject).text.replace(/^(?!revert)/i, "Reverted: ");
    const appliesTo = changes.map(({ path }) => path);
    const text = `${tried.replace(/\.$/, "")}. ${reason}`;
    return [
      {
        kind: "trap",
        origin: "revert",
        text,
        appliesTo,
        ...citing(revert, [revert.subject, reason]),
        score: undone ? 0.8 : 0.7,
      },
    ];
  });
}
