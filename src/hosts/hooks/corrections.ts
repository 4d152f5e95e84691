// Tells a prompt that lays down a rule, or asks for something to be remembered, from one that only asks for work.

/** A rule is typed, and stands before or after whatever was pasted. */
const READ_AT_EACH_END = 1500;
const LONGEST_SENTENCE = 400;

const ASKS_TO_REMEMBER =
  /(^|[,;:–—-] ?|\b(please|and|also|but|so|to|should|just) )(remember\b(?![- ]me\b| (the|when|how|what) )|keep (this |that |it )?in mind|bear in mind|make a note (of|that))|\b(for (next time|the future|future reference)|from now on|going forward|in (the )?future,|next time,? (you|please|use|don|do not|always|never|make)|I (already |just |'ve |have )?told you|(never|don't ever|don't|do not) do (that|this|it) again)|记住|以后(都|不要|别|要|请|一律)|下次(不要|别|要|请|记得)|覚えて(おいて|て)|今後は/i;
const OBJECTS =
  /^(no+|nope|wrong|stop|wait|actually|ugh|hold on|not like that|(that|this)('s| is) (wrong|incorrect|not (right|correct|how)))\b(?! (need|worries|problem|rush|idea|tests?|one|longer)\b)[,.!:;–— -]|^(不对|不是这样|错了|不行|不[,，]|違います|違う|いや)/i;
const STATES_RULE =
  /\b(never|always|don't|do not|must(n't)?|shouldn't|should not|not allowed|we (only )?(use|keep|prefer|put)|use \S.* (instead|not|rather than)\b|instead of|stop \w+ing)\b|不要|不能|必须|禁止|别用|一律|使わないで|しないで|必ず/i;
/** These are rules with no "no" before them. */
const OPENS_AS_RULE =
  /^(please,? |and |also,? |btw,? )?(never (?!mind|saw|seen|\w+ed\b)|always (use|run|add|put|keep|write|call|check|import|prefer|update)\b|(don't|do not) ever |stop (us|add|mak|putt|writ|edit|chang)ing |we (never|always|don't use|do not use) |you (should|must) (never|always) )|^(永远不要|绝对不要|千万不要|千万别)/i;
const FOR_THE_MOMENT =
  /\b(never ?mind|(don't|do not) (worry|bother|know|think|care|mind|see|understand|need|remember)|yet|for now|right now|this time|just this once|today)\b|先不要|暂时/i;
/** "It always crashes" is a report, and no rule. */
const DESCRIBES = /\b(it|this|that|they|which|test|build|server|app|page)s? (still |just )?(always|never) \w+(s|ed)\b/i;
const SPEAKS_OF_ALL =
  /\b(everywhere|anywhere|(this|the|our) (whole )?(project|repo|repository|codebase))\b|整个项目|所有/i;

function sentencesOf(prompt: string): string[] {
  const ends =
    prompt.length > 2 * READ_AT_EACH_END
      ? `${prompt.slice(0, READ_AT_EACH_END)}\n${prompt.slice(-READ_AT_EACH_END)}`
      : prompt;
  const typed = ends.replace(/```[^]*?(```|$)|<(\w[\w-]*)>[^]*?<\/\2>|^(>| {4}|\t).*/gm, "\n");
  return typed
    .split(/(?<=[.!?])\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence && sentence.length <= LONGEST_SENTENCE);
}

/** The words of a prompt that correct the agent for good, if any do. */
export function correctionIn(prompt: string): string | undefined {
  const sentences = sentencesOf(prompt);
  const objects = OBJECTS.test(`${sentences[0]} `);
  const at = sentences.findIndex((sentence, place) => {
    const own = sentence.replace(/"[^"]*"|“[^”]*”/g, "").replaceAll("’", "'");
    if (/[?？]$/.test(own) && !/\btold you\b/i.test(own)) return false;
    if (ASKS_TO_REMEMBER.test(own)) return true;
    if (FOR_THE_MOMENT.test(own) || DESCRIBES.test(own)) return false;
    return OPENS_AS_RULE.test(own) || (objects && place < 2 && STATES_RULE.test(own));
  });
  // The reason follows a rule, and "remember this" follows what it means.
  return at < 0 ? undefined : sentences.slice(Math.max(0, at - 1), at + 2).join(" ");
}

export function speaksOfWholeProject(words: string): boolean {
  return SPEAKS_OF_ALL.test(words);
}
