// Tells a lesson that lasts from the story of one change.
import { groupBy } from "../../platform/order.js";
import { sentencesOf, type Sentence } from "../commits/sentences.js";
import type { Lesson } from "./lesson.js";
import { namesIn } from "./mentions.js";
import { isWhole, leansBack, LONGEST_PASSAGE } from "./passages.js";

export interface Saying extends Pick<Lesson, "kind" | "text" | "score"> {
  /** As the commit has them. */
  words: string;
  topic?: string;
}

const LABELS = new Map<string, Pick<Lesson, "kind" | "score">>([
  ["constraint", { kind: "constraint", score: 0.66 }],
  ["invariant", { kind: "constraint", score: 0.66 }],
  ["learned", { kind: "trap", score: 0.68 }],
  ["lesson", { kind: "trap", score: 0.68 }],
  ["gotcha", { kind: "trap", score: 0.68 }],
  ["rejected", { kind: "decision", score: 0.66 }],
  ["decision", { kind: "decision", score: 0.52 }],
]);

const SHORTEST = 50;

const RULE =
  /\b(?:must|never|cannot|can['’]t|only|requires?|ha(?:s|ve) to|needs? to|(?:does|do|is|are)(?: not|n['’]t))\b/i;
const REASON = /\b(?:because|since|so|otherwise|would|or else|which (?:breaks|means|makes))\b| [—–] |; /i;
const ALTERNATIVE = /\b(?:rather than|instead of|deliberately|intentionally|on purpose)\b/i;
/** It speaks of the moment: this change, its review, or what was there before. */
const PASSING =
  /\b(?:th(?:is|e previous|e earlier|e last|e original|e prior) (?:PR|commit|change|patch|branch|fix|round|release|version|choice|approach|code|implementation)|the PR|pull request|review(?:ers?|ed|s)?|feedback|follow-?up|out of scope|for now|now|no longer|previous(?:ly)?|earlier|used to|temporar\w+|deferred|later|yet|currently|still|existing|unchanged|as before|verified|confirmed|above|below|here|TODO|WIP|user (?:wants|asked|prefers)|suggest\w+|flagged)\b|\bI\b|#\d+/i;
const PAST = /\b(?:was|were|had|did|(?:could|would)(?: not|n['’]t)? have)\b|^\w+ed\b/i;
/** Prose has no label to say that it is a lesson, so its words must. */
const LASTING =
  /\b(?:must(?: not| never)?|(?:does|do)(?: not|n['’]t) (?:support|allow|guarantee|accept|expose|provide|work)|(?:is|are) not (?:supported|allowed|available|safe)|(?:intentionally|deliberately|on purpose|by design))\b|\b(?:per|according to) (?:the )?(?:RFC|[\w-]+ spec)/i;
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
  const texts = block.map(({ text }) => text);
  // The last sentences often turn to the change at hand.
  const words = texts.map((_, at) => texts.slice(0, texts.length - at).join(" ")).find(isReadable);
  if (!base || !words) return [];
  const hasReason = REASON.test(words);
  if (label === "decision" && !(hasReason && ALTERNATIVE.test(words))) return [];
  if (label === "rejected" && !hasReason) return [];
  const isStory = label !== "rejected" && (PAST.test(words) || (label !== "decision" && IMPERATIVE.test(words)));
  const score = base.score + (RULE.test(words) ? 0.06 : 0) + (hasReason ? 0.06 : 0) - (isStory ? 0.15 : 0);
  const lead = label === "rejected" ? `Rejected (${topic})` : topic;
  return [{ kind: base.kind, text: `${lead}: ${words}`, words, topic, score }];
}

function unlabelled({ text: words }: Sentence): Saying[] {
  const isStatement = /^[A-Z`]/.test(words) && /\.$/.test(words) && !IMPERATIVE.test(words) && !PAST.test(words);
  if (!isStatement || !LASTING.test(words) || !isReadable(words) || /\b(?:tests?|we|our|this|these)\b/i.test(words))
    return [];
  // With nothing named, a reader cannot tell what it is about.
  if (namesIn(words).length === 0 && !/\s[A-Z][\w-]+/.test(words)) return [];
  const kind = /\bmust\b/i.test(words) ? "constraint" : ALTERNATIVE.test(words) ? "decision" : "trap";
  return [{ kind, text: words, words, score: 0.6 + (REASON.test(words) ? 0.06 : 0) }];
}

/** The lessons in a commit's body: lines such as `constraint(topic): …`, and sentences that state a lasting rule. */
export function sayingsIn(body: string): Saying[] {
  return [...groupBy(sentencesOf(body), ({ block }) => block).values()].flatMap((block) =>
    block[0].label === undefined ? block.flatMap(unlabelled) : labelled(block),
  );
}
