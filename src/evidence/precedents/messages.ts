// What a commit's message tells.
import { redact } from "../../platform/redact.js";
import { topicTerms } from "../../platform/terms.js";
import { sentencesOf, type Sentence } from "../commits/sentences.js";

const REASON =
  /\b(?:because|since|otherwise|so that|so|due to|caus(?:e[sd]?|ing)|br(?:eaks?|oke|oken)|regress\w*|fail(?:s|ed|ing|ure)?|crash\w*|leak\w*|hangs?|instead of|must|never|cannot|can't|(?:does|did|could|was|were)(?: not|n't)|no longer|previously|used to|would)\b|因为|导致|否则|ため/i;
/** Of `label(topic): …` items, those that hold a lesson. */
const LESSON = /^(?:constraint|rejected|learned|decision)$/;
/** A step of a squashed branch, or talk about the pull request. */
const PROCESS = /^(?:revert|merge|apply suggestion|address(?:e[sd])?\b.*\b(?:review|feedback|comments?))\b/i;
/** A sentence with fewer words beyond the subject's only repeats it. */
const FEWEST_NEW_TERMS = 3;

/** The sentence that gives a reason or speaks of the task, redacted. For a revert, any that adds to the subject. */
export function tellingSentence(
  { subject, body }: { subject: string; body: string },
  taskTerms: Set<string>,
  isRevert: boolean,
): string | undefined {
  if (!body) return undefined;
  const known = new Set(topicTerms(subject));
  const worthOf = ({ text, label = "" }: Sentence): number => {
    const terms = topicTerms(text);
    const fresh = terms.filter((term) => !known.has(term));
    if (fresh.length < FEWEST_NEW_TERMS || PROCESS.test(text) || text.endsWith(":")) return 0;
    const shared = Math.min(3, fresh.filter((term) => taskTerms.has(term)).length);
    return 2 * Number(REASON.test(text) || LESSON.test(label)) + shared + 2 * Number(isRevert);
  };
  const rated = sentencesOf(redact(body)).map((sentence) => ({ sentence, worth: worthOf(sentence) }));
  const best = rated.sort((a, b) => b.worth - a.worth)[0];
  if (!best || best.worth < 2) return undefined;
  const { text, label = "", topic } = best.sentence;
  // Without its label, what was rejected would read as advice.
  return LESSON.test(label) ? `${label}(${topic}): ${text}` : text;
}
