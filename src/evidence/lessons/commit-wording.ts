// Tells a lesson that lasts from the story of one change.
import { groupBy } from "../../platform/order.js";
import { sentencesOf, type Sentence } from "../commits/sentences.js";
import type { Commit } from "../history.js";
import type { Lesson } from "./lesson.js";
import { filesNamedIn, namesIn } from "./mentions.js";
import { isWhole, leansBack, LONGEST_PASSAGE, shortenings } from "./passages.js";

export interface Saying extends Pick<Lesson, "kind" | "text" | "score"> {
  /** As the commit has them. */
  words: string;
  topic?: string;
}

const LABELS = new Map<string, Pick<Lesson, "kind" | "score">>([
  ["constraint", { kind: "constraint", score: 0.58 }],
  ["invariant", { kind: "constraint", score: 0.66 }],
  ["learned", { kind: "trap", score: 0.62 }],
  ["lesson", { kind: "trap", score: 0.68 }],
  ["gotcha", { kind: "trap", score: 0.68 }],
  ["rejected", { kind: "decision", score: 0.62 }],
  ["decision", { kind: "decision", score: 0.5 }],
]);

const SHORTEST = 50;

const RULE =
  /\b(?:must|never|cannot|can['’]t|only|requires?|ha(?:s|ve) to|needs? to|(?:does|do|is|are)(?: not|n['’]t))\b/i;
const REASON = /\b(?:because|since|so|otherwise|would|or else|which (?:breaks|means|makes))\b| [—–] |; /i;
const ALTERNATIVE = /\b(?:rather than|instead of|deliberately|intentionally|on purpose)\b/i;
/** It speaks of the moment: this change, its review, or what was there before. */
const PASSING =
  /\b(?:th(?:is|e previous|e earlier|e last|e original|e prior) (?:PR|commit|change|patch|branch|fix|round|release|version|choice|approach|code|implementation)|the PR|pull request|review(?:ers?|ed|s)?|feedback|follow-?up|out of scope|for now|now|no longer|previous(?:ly)?|earlier|used to|temporar\w+|deferred|later|yet|currently|still|existing|unchanged|as before|verified|confirmed|here|originally|correctly|unaffected|(?:is|are) (?:safe|fine)|turned out|left (?:for|as|alone|un\w+)|TODO|WIP|user (?:wants|asked|prefers)|suggest\w+|flagged)\b|\bI\b|#\d+/i;
/** It tells how a change went, or that a test guards it already. */
const REPORT =
  /\b(?:the old|latent bug|regression|non-breaking|cosmetic|behaviou?r is identical|added to|an? test (?:asserts|checks|covers))\b/i;
/** A list of settings, which the code gives better. */
const isInventory = (words: string): boolean =>
  (words.match(/(?<![\w.-])\d[\w.]*/g)?.length ?? 0) > 2 && words.includes("; ");
/** A topic that is the change itself, and no part of the project. */
const OF_THE_CHANGE = /(?:^|-)(?:scope|review|docs?|coverage|trade-?offs?|follow-?up|no-behaviou?r|issue|pr)(?:-|$)/i;
const PAST =
  /\b(?:was|were|had|did|(?:could|would)(?: not|n['’]t)? have)\b|^\w+ed\b|\b(?:kept|broke|\w+ed) (?:the|a|an|it|into|both)\b/i;
/** Prose has no label to say that it is a lesson, so its words must. */
const LASTING = /\b(?:must|should (?:not|never)|intentionally|deliberately|on purpose|by design)\b/i;
const STANDARD =
  /^RFC ?\d+|\(RFC ?\d+[^)]*\)|\b(?:per|according to) RFC|\b(?:per|according to) (?:the )?[\w-]+ spec|\bspec(?:ification)? (?:says|requires|defines|forbids|allows)/i;
const LIMIT =
  /\b(?:(?:does|do)(?: not|n['’]t) (?:support|allow|guarantee|accept)|(?:is|are) not (?:supported|allowed|safe)|cannot be)\b/i;
/** A change that adds something begins by saying that it is missing. */
const ADDING = /^feat|\b(?:add|support|allow|enable|introduce|implement)/i;
const IMPERATIVE =
  /^(?:add|fix|remove|update|use|make|move|change|rename|replace|test|verify|check|ensure|allow|reject|accept|drop|keep|set|skip|handle|return|throw|document|clarify|extract|switch|assert|cover|pin|note|mention|explain|describe)s?\b/i;

function isReadable(words: string): boolean {
  return (
    words.length >= SHORTEST &&
    words.length <= LONGEST_PASSAGE &&
    isWhole(words) &&
    !leansBack(words) &&
    !PASSING.test(words)
  );
}

function labelled(block: [Sentence, ...Sentence[]]): Saying[] {
  const [{ label = "", topic }] = block;
  const base = LABELS.get(label);
  // The last sentences and clauses often turn to the change at hand.
  const words = shortenings(block.map(({ text }) => text).join(" "), /(?<=[.。]) (?=[^a-z])|; /).find(isReadable);
  if (!base || !words || OF_THE_CHANGE.test(topic ?? "")) return [];
  const hasReason = REASON.test(words);
  if (REPORT.test(words) || isInventory(words)) return [];
  // With no reason and nothing named, only those who saw the change know what it means.
  if (!hasReason && namesIn(words).length === 0 && filesNamedIn(words).length === 0) return [];
  if (label === "decision" && !(hasReason && ALTERNATIVE.test(words))) return [];
  // "Rejected: keep the fallback" names what was chosen, and would read as its opposite.
  if (label === "rejected" && (!hasReason || /^(?:keep|kept|stay)\b/i.test(words))) return [];
  const isStory = label !== "rejected" && (PAST.test(words) || (label !== "decision" && IMPERATIVE.test(words)));
  const score = base.score + (RULE.test(words) ? 0.06 : 0) + (hasReason ? 0.06 : 0) - (isStory ? 0.15 : 0);
  const lead = label === "rejected" ? `Rejected (${topic})` : topic;
  return [{ kind: base.kind, text: `${lead}: ${words}`, words, topic, score }];
}

function unlabelled({ text: words }: Sentence, subject: string): Saying[] {
  const isStatement = /^[A-Z`]/.test(words) && /\.$/.test(words) && !IMPERATIVE.test(words) && !PAST.test(words);
  if (
    !isStatement ||
    !(LASTING.test(words) || STANDARD.test(words) || (LIMIT.test(words) && !ADDING.test(subject))) ||
    !isReadable(words) ||
    /\b(?:tests?|we|our|this|these|requested)\b/i.test(words)
  )
    return [];
  // With nothing named, a reader cannot tell what it is about.
  if (namesIn(words).length === 0 && !/\s[A-Z][\w-]+/.test(words)) return [];
  const kind = /\b(?:must|should)\b/i.test(words) ? "constraint" : ALTERNATIVE.test(words) ? "decision" : "trap";
  return [{ kind, text: words, words, score: 0.6 + (REASON.test(words) ? 0.06 : 0) }];
}

/** The lessons in a commit's body: lines such as `constraint(topic): …`, and sentences that state a lasting rule. */
export function sayingsIn({ subject, body }: Pick<Commit, "subject" | "body">): Saying[] {
  return [...groupBy(sentencesOf(body), ({ block }) => block).values()].flatMap((block) =>
    block[0].label === undefined ? block.flatMap((sentence) => unlabelled(sentence, subject)) : labelled(block),
  );
}
