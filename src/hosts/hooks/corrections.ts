// Tells a prompt that lays down a rule, or asks for something to be remembered, from one that only asks for work.
import { bothEnds } from "../../platform/text.js";

/** A rule is typed, and stands before or after whatever was pasted. */
const READ_AT_EACH_END = 1500;
const LONGEST_SENTENCE = 400;

function anyOf(...forms: RegExp[]): RegExp {
  return new RegExp(forms.map(({ source }) => source).join("|"), "i");
}

/** Each form below is matched from the start of a clause, so that "the callback is never called" is no order. */
const CLAUSE_BREAK = /[,;:，；：]\s*|\s[–—-]+\s|[–—]|\s(?=(?:and|but|so) )/;
const FILLERS =
  /^(?:[-*•] |\d+[.)] |(?:please|pls|and|also|but|so|just|btw|nope|ok|actually) |no+ (?=never|always|don't|do not|use|we )|请)+/i;

const ASKS_TO_REMEMBER = anyOf(
  /^(you (should|must|need to) |(can|could) you )?remember\b(?![- ]me\b| (when|how|what) | to (?!.*\b(always|never|before|after|when(ever)?|every)\b))/,
  /^((keep|bear) (this |that |it )?in mind(?! (that )?I\b)|make a note (of|that)|(don't|do not) forget that|note (for|to) )/,
  /\b(for (next time|the future|future reference)$|(never|don't ever|don't|do not) do (that|this|it) again|do I (have|need) to tell you)/,
  /^I('ve| have)? (already |just )?told you($| (not |never |to |that |before|already|we |no ))/,
  /^(((new|house|project|team) )?(rule|convention)$|(our|the (team|project|repo)'s) (rule|convention|policy) is )/,
  /^记住|记住$|以后(都|不要|别|要|请|一律)|下次(不要|别|要|请|记得)|覚えて(おいて|て)|今後は/,
);
/** These make a rule of an order, but not of a statement: "from now on the endpoint returns 404". */
const FOR_GOOD =
  /(\bfrom now on|^((and|but|also|please),? )?(going forward|in (the )?future|next time)|\b(going forward|in (the )?future)(?=[.!]?$))\b(?!,? (the|an?|it|this|that|and|there|(we|I) (might|may|could|will|want|plan))\b)/i;
/** These are rules with no "no" before them. */
const STANDING_RULE = anyOf(
  /^(we |you (should|must) )?(never|always),? (?!(mind|saw|seen|got|gets?|had|ha(ve|s)|been|heard|knew|thought|sees?|the|an?|on|in|more|less|null|true|false|use (this|that)|\w+ (is|was)|\w+ing|\w*[^e]ed(?<!embed)|\w+[^su]s(?<!alias))\b)\S/,
  /^((don't|do not) ever |you (must not|mustn't) |stop (us|add|mak|putt|writ|edit|chang|import|mock)ing (?!and\b|so\b))/,
  /^we (don't|do not) (use|allow|commit|mock|import)\b(?!.*\b(any ?more|any longer)\b)/,
  /^in (this|our) (project|repo|repository|codebase),? we (always|never|only|use|don't|do not)\b/,
  /^(永远不要|绝对不要|千万不要|千万别)/,
);
/** An order that may be for this task alone. It needs more than a bare verb: "don't push" teaches nothing. */
const ORDER = anyOf(
  /^(you )?(don't|do not|shouldn't|should not|avoid) (?!(we|you|I|do (that|this|it))\b)\S+ (?!(it|that|this|them)$)\S/,
  /^(?!(I|it)\b).*\b(must|mustn't|ha(s|ve) to (stay|remain)|should (not|never|always)|shouldn't|not allowed|belongs? in|always go(es)?|(is|are) generated)\b/,
  /^((you should |we )?(only )?(use|prefer)|we (keep|put|store)) (?!the (first|second|third|last|other)\b|\S+ to )\S|^no (?!(need|worries|problem|rush|idea|luck|change)\b)\S+( \S+)?$/,
  /不要|不能|必须|禁止|别用|一律|使わないで|しないで|必ず/,
);
/** The punctuation tells "No, …" from "No results are shown". */
const OBJECTS = anyOf(
  /^((hmm+|sorry|oh|ah|um+)[,.]? )?(no+|nope|wrong|stop|wait|ugh|again|hold on|not like that)( ?[,.!:;–—]| -| (?=(don't|do not|use|we) (?!we\b)))/,
  /^((that|this)('s| is) (wrong|incorrect|not (right|correct|how))|you keep \w+ing|I said)\b/,
  /^(不对|不是这样|错了|不行|不[,，]|違います|違う|いや)/,
);
/** An order that names what to do in its place, or where it holds, is a correction even with no objection. */
const CORRECTS = anyOf(
  /^(actually,? |please )?((don't|do not) (use|import) |we (only )?use .*\b(not|instead|here)\b)/,
  /\b(in (this|our) (whole )?(project|repo|repository|codebase)|by hand|overwritten|always[.!]?$)/,
);
const FOR_THE_MOMENT =
  /\b(never ?mind|(don't|do not) (worry|bother|know|think|care|mind|see|understand|need|remember)|yet|for now|right now|this time|just this once|today(?!')|for this( one| task| PR| change)?(?=[,.!]|$))\b|先不要|暂时/i;
/** What follows the colon is a message or a text to work on. */
const OTHERS_WORDS =
  /^[^:]*(error|warning|exception|\b(says?|prints?|reads|text|message|label|translate\b[^:]*))\s?: /i;
const POINTS_BACK = /\b(this|that|it|them|those|these)\b|记住[。！]?$|覚えて/i;
const SPEAKS_OF_ALL =
  /\b(everywhere|anywhere|(this|the|our) (whole )?(project|repo|repository|codebase))\b|整个项目|所有/i;

function sentencesOf(prompt: string): string[] {
  const ends = bothEnds(prompt, READ_AT_EACH_END);
  const typed = ends.replace(/```[^]*?(```|$)|<(\w[\w-]*)(?: [^<>]*)?>[^]*?<\/\2>|^(>| {4}|\t).*/gm, "\n");
  return typed
    .split(/(?<=[.!?])\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence && sentence.length <= LONGEST_SENTENCE);
}

/** What is quoted is someone else's words, though it may be what a rule is about. */
function ownWords(sentence: string): string {
  return sentence.replace(/"[^"]*"|“[^”]*”/g, "…").replaceAll("’", "'");
}

function clausesOf(sentence: string): string[] {
  return sentence
    .replace(/[.!?。！？]+$/, "")
    .split(CLAUSE_BREAK)
    .map((clause) => clause.trim().replace(FILLERS, ""));
}

/** The words of a prompt that correct the agent for good, if any do. */
export function correctionIn(prompt: string): string | undefined {
  const sentences = sentencesOf(prompt);
  const objects = OBJECTS.test(ownWords(sentences[0] ?? ""));
  const at = sentences.map(ownWords).findIndex((own, place) => {
    if (OTHERS_WORDS.test(own) || (/[?？]$/.test(own) && !/\b(told|tell) you\b/i.test(own))) return false;
    const clauses = clausesOf(own.replace(/^I said /i, ""));
    const has = (form: RegExp): boolean => clauses.some((clause) => form.test(clause));
    if (has(ASKS_TO_REMEMBER) || FOR_GOOD.test(own)) return true;
    if (FOR_THE_MOMENT.test(own)) return false;
    return has(STANDING_RULE) || (has(ORDER) && (objects ? place < 2 : place === 0 && CORRECTS.test(own)));
  });
  if (at < 0) return undefined;
  // The reason follows a rule. What stands before it is the task, unless it objects or the rule points back at it.
  const needsEarlier = at > 0 && ((objects && at === 1) || POINTS_BACK.test(sentences[at] ?? ""));
  return sentences.slice(needsEarlier ? at - 1 : at, at + 2).join(" ");
}

export function speaksOfWholeProject(words: string): boolean {
  return SPEAKS_OF_ALL.test(words);
}
