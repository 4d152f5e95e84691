// What the words of a rule file say of themselves.

import { isFunctionWord } from "../../../platform/terms.js";

const anyOf = (words: string, unspaced = "(?!)"): RegExp =>
  new RegExp(`(?<![\\p{L}\\d_-])(?:${words.replace(/\s*\n\s*/g, "")})(?![\\p{L}\\d_-])|${unspaced}`, "iu");

export const FORBIDS = anyOf(
  `never|do not|don['’]?ts?|(must|should|shall|may|can) ?not|(must|should)n['’]t|avoid|forbidden|prohibited|banned|
  disallowed|not allowed|nunca|jamais|niemals|verboten|prohibido|proibido|interdit|никогда|нельзя|запрещено`,
  "禁止|严禁|不要|不得|切勿|避免|不允许|不能|しない|금지|[❌🚫⛔✗]",
);
export const OBLIGES = anyOf(
  `must|always|should|shall|ensure(?<!to ensure)|make sure|be sure|prefer(red)?|(is|are) (required|mandatory)|
  needs? (to|an?)|ha(s|ve) to|siempre|sempre|toujours|immer|muss|debe|deve|doit|всегда|должн\\p{L}+`,
  "必须|务必|(?<![响对相适供反回感])应(?![用答])|优先|确保|需要?(?!求)|统一|只允许|只能|必ず|すること|ください|반드시",
);
export const WARNS = anyOf(
  "gotchas?|pitfalls?|traps?|caveats?|footguns?|quirks?|careful|beware|warning(?=\\W*:)|known issues?|silently",
  "陷阱|注意(?!事项)|小心|坑",
);

/** Over a list, each of these turns what stands below it into what not to do. */
const NEGATES = anyOf(
  "no|not|anti-?patterns?|mistakes?|bad|wrong|incorrect|discouraged|deprecated|off[- ]limits|red flags?|smells?|nicht",
  "反模式|错误做法",
);
const BOTH_WAYS = /\bdo['’]?s?\s*(and|&|\/|vs\.?)\s*(don|do not)/i;
export const CONDITION = anyOf(
  "when(ever)?|if|unless|before|after|while|during|until|only|except|ask|approval|permission|confirm\\w*|allowed|optional",
  "[时前后]$|場合",
);

/** A heading such as "Pitfalls to avoid" names troubles, and an order below one of them is its remedy. */
export const TROUBLES = anyOf("pitfalls?|mistakes?|gotchas?|traps?|problems|issues");
/** Within a section on what not to do, these mark what to do. */
export const AFFIRMS =
  /^[\s*_]*(?:[✅✓✔]|(?:do|good|correct|right|better|fix|solution|(?:do |use )?instead)[*_]*(?:[:：,]|$))/iu;

export function negates(lead: string): boolean {
  return !BOTH_WAYS.test(lead) && (FORBIDS.test(lead) || NEGATES.test(lead));
}

const VERBS = anyOf(`add|adhere|aim|annotate|apply|ask|assert|assume|await|batch|break|build|bump|cache|call|catch|
  check|choose|clean|co-?locate|comment|commit|compare|configure|confirm|consider|consult|convert|copy|cover|create|
  declare|default|define|delegate|delete|derive|describe|design|disable|do|document|drop|edit|emit|employ|enable|end|patch|reply|respond|flag|gate|nest|
  enforce|escape|execute|explain|export|expose|extend|extract|fail|favou?r|fetch|find|fix|focus|follow|format|generate|
  give|group|guard|handle|hash|ignore|implement|import|include|inject|inspect|isolate|keep|leave|let|leverage|limit|
  link|list|load|log|look|maintain|make|mark|match|mention|merge|minimi[sz]e|mirror|mock|modify|monitor|move|name|omit|open|override|
  optimi[sz]e|organi[sz]e|pass|pin|place|prefix|prepare|preserve|prioriti[sz]e|propagate|provide|publish|push|put|raise|
  reach|read|rebase|rebuild|record|refactor|reference|regenerate|register|reject|rely|remember|remove|rename|replace|
  report|require|re-?run|reserve|respect|restart|return|reuse|review|run|saniti[sz]e|save|search|send|separate|set|
  skip|sort|specify|split|start|state|stay|stick|stop|store|structure|surface|target|tell|test|think|throw|treat|trust|
  try|update|use|utili[sz]e|validate|verify|wait|wrap|write|no|only|please`);
const NO_VERB =
  /^(\w+(s|ed|ing|ly)|for|in|on|at|of|to|by|with|from|if|when|while|where|once|after|before|and|or|but|so|not|see|all|both|here|there|then|now|today|note|that|what|how|why|about|over|under|inside|within|like|via|since|because|though|although|otherwise)$/i;

/** Text without code, emphasis, link targets and leading symbols. */
export function plainWords(text: string): string {
  return text
    .replace(/(```|~~~)[^]*?(\1|$)/g, "")
    .replace(/`[^`]*`/g, "§")
    .replace(/\]\([^)]*\)|[*[\]]|\b_|_\b/g, "")
    .replace(/^[^\p{L}§]+/u, "");
}

export function wordCount(text: string): number {
  return plainWords(text).match(/[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]+/g)?.length ?? 0;
}

/** "Wrap slow panels" and "Debounce every input" are orders; "Build output is in dist" and "Test: vitest" are not. */
function opensWithVerb(clause: string): boolean {
  if (/^(使用|请|保持|遵循|采用)/.test(clause)) return true;
  const [, first = "", rest = ""] =
    /^(\p{L}[\p{L}-]*)(?:\/\p{L}+)?,? (.+)/u.exec(
      clause.trim().replace(/^(then|also|just|simply|first|instead),? /i, ""),
    ) ?? [];
  if (
    /^(?:(?!(?:that|what|which|it|there|if|when) )[\p{L}§-]+ ){0,2}(is|are|was|has|lives?|runs|uses|contains)\b/u.test(
      rest,
    )
  )
    return false;
  return VERBS.exec(first)?.[0] === first || (!NO_VERB.test(first) && /^(the|an?|all|every|each|any|your) /.test(rest));
}

/** Whether some sentence, or what follows its label or its condition, tells the reader to do something. */
export function isOrder(text: string): boolean {
  return plainWords(text)
    .replace(/\n(?!\s*([-+]|\d+[.)])? )/g, " ")
    .split(/(?<=[.!?;])\s+|\n\s*(?:[-+]|\d+[.)])?\s*|\s[—–-]\s|。/)
    .some((sentence) => {
      const [, label, labelled] = /^([^:：]{1,50})[:：]\s*(\S.*)/.exec(sentence) ?? [];
      const opening = label === undefined || wordCount(label) > 3 ? sentence : undefined;
      const conditioned = /^(?:when|if|for|in|before|after|to|once|unless|where|while|on)\b/i.test(sentence);
      return [opening, labelled, ...(conditioned ? sentence.split(", ").slice(1) : [])].some(
        (clause) => clause && opensWithVerb(clause),
      );
    });
}

export function binds(text: string): boolean {
  const words = plainWords(text);
  return FORBIDS.test(words) || OBLIGES.test(words) || /^[❌🚫⛔✗✅✓]/u.test(text);
}

/** What a heading or a label makes of the text below it. */
export type Stance = "todo" | "setup" | "trap" | "rule" | "description";

const STANCES: [Stance, RegExp][] = [
  [
    "todo",
    anyOf(
      `^\\W*to-? ?dos?(?! comments?)|roadmap|backlog|left to \\w+|next (steps|phase)|(future|planned|remaining) \\w+|in progress|
      ^progress|recent changes|current (status|focus|work|sprint)|open questions|table of contents|^contents$|
      ^(\\w+ )?examples?$`,
      "待办|路线图",
    ),
  ],
  ["trap", anyOf(`${WARNS.source}|warnings?$|edge cases|lessons|troubleshooting|common (issues|problems|errors)`)],
  [
    "setup",
    anyOf("set-? ?up|install(ation|ing)?|getting started|prerequisites|quick ?start|running locally", "安装|快速开始"),
  ],
  [
    "rule",
    anyOf(
      `rules?|conventions?|guidelines?|guidance|constraints?|style|standards?|practices|principles?|polic(y|ies)|
      requirements?|required|mandatory|boundaries|guardrails|invariants?|preferences|etiquette|hygiene|checklist|
      expectations|definition of done|non-negotiables?|naming|always|must|important|critical|^\\W*do['’]?s?$|ask first|
      regeln|reglas|regras|règles|правила`,
      "规则|规范|约束|约定|原则|要求|注意事项|清单|規約|ルール|규칙",
    ),
  ],
  [
    "description",
    anyOf(
      `overview|about|introduction|purpose|mission|aims|goals|summary|structure|layout|map|architecture|stack|
      technolog(y|ies)|tools|tooling|features|commands?|scripts|references?|resources|links|glossary|concepts|
      (key|main|core|important) (files|components|directories|modules|packages)|locations|how it works|flow|see also`,
      "概述|简介|结构|架构|技术栈|命令",
    ),
  ],
];

export function stanceOf(lead: string): Stance | undefined {
  const words = plainWords(lead);
  if (/^(important|critical) (files|directories|paths|links)/i.test(words)) return "description";
  const stance = STANCES.find(([, pattern]) => pattern.test(words))?.[0];
  return stance !== "trap" && (negates(lead) || BOTH_WAYS.test(lead)) ? "rule" : stance;
}

/** Words that name no part of a project: without them, a rule holds just as far. */
const GENERAL = anyOf(`(rule|convention|guideline|guide|constraint|style|standard|practice|principle|requirement|note|
  instruction|preference|pattern|tip|gotcha|pitfall|trap|caveat|warning|issue|reminder|fact|expectation|guardrail|
  invariant|detail|consideration|agent|assistant|workflow|lesson|thing|point|do|don['’]t|non-negotiable|command)['’]?s?|
  polic(y|ies)|boundaries|guidance|code|coding|general|global|common|core|key|main|best|good|important|critical|known|
  hard|golden|strict|basic|other|misc\\w*|additional|project|repo(sitory)?|codebase|workspace|development|dev|engineering|
  quality|security|safety|performance|optimi[sz]ation|architectur(e|al)|design|structure|organi[sz]ation|overview|naming|
  formatting|syntax|usage|error|handling|learned|user|ai|claude|cursor|copilot|gemini|md|specific|required|mandatory|
  discipline|process|technical|implementation|philosophy|strategy|approach|structural|cosmetic|
  non-obvious|contributing|edge|cases|how|works|purpose|aims|related|hold|ourselves|hit|know|remember|
  always|follow(ing)?|these|this|here|are|is|the|an?|and|of|for|to|in|we|our|you|your|please|some|below`);

/** The words by which a heading or a label narrows what stands below it. */
export function subjectOf(lead: string): string[] {
  const words = lead
    .replace(/(代码|编码|开发|通用|项目|重要)?(规则|规范|约束|约定|原则|注意事项|陷阱)/g, "")
    .toLowerCase();
  return (words.match(/\p{L}[\p{L}\d'’+#-]*/gu) ?? []).filter(
    (word) => GENERAL.exec(word)?.[0] !== word && !isFunctionWord(word),
  );
}
