// Text to index terms. Explicit ranges stand in for Unicode properties, which cost milliseconds to compile.
import { stemmer } from "stemmer";
import { isKorean, koreanStem } from "./korean.js";

export interface Token {
  /** Lower case, without accents. */
  word: string;
  /** The word's stem: what indexes are keyed on. */
  term: string;
  /** A whole identifier, which follows the tokens of its parts. */
  compound: boolean;
}

const NOT_ASCII = /[\u0080-\uffff]/;
const ACCENTS = /[\u0300-\u036f]/g;
const UNSPACED = /[\u0e00-\u0e7f\u3005\u3041-\u30ff\u3400-\u9fff\ud840-\ud8bf]/;
const RUN =
  /\w+(?![\w\u00df-\u1fff])|[\w\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0370-\u1fff]+|[\uac00-\ud7af]+|(?:[\u3005\u3041-\u30fa\u30fc\u3400-\u9fff]|[\ud840-\ud8bf][\udc00-\udfff])+/g;
/** `parseURLs` is parse + URLs and `HTTPServer` is HTTP + Server, but `OAuth` and `utf8` stay whole. */
const JOINT = /_+|(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z](?!s(?![a-z]))[a-z])/;
/** Anything longer is a hash or an encoded blob. */
const LONGEST_WORD = 64;
const REMEMBERED_RUNS = 200_000;

const FUNCTION_WORDS = new Set(
  `a about after again all also am an and any are as at be because been befor being both but by can could did do doe
doesn don dure each even for from ha had have he her here hi how i if in into is isn it just ll me more most much must
my no nor not of off on onc onli or other our out over pleas re s she should so some still such t than that the their
them then there these thei thi those through to too under until up us ve veri via wa we were what when where whether
which while who why will with within without would you your ar ani becaus
的 了 是 在 和 与 把 被 我 你 他 这 那 这个 那个 一下 请 吗 呢 吧 也 都 就 有 不 要 の を に は が と で も へ や し て た する ます です
이 가 은 는 을 를 의 에 에서 로 으로 와 과 도 만 그 저 것 수 때 및 합니다 됩니다 입니다 있습니다 주세요`.split(/\s+/),
);

const VAGUE_WORDS = `add added ahead allow already always avoid better bug change chore continue correct correctly ensure feat feature
fix get go good great hello improve instead issue job let like look make mind need never now ok okay one properly refactor
remove sound support sure take tell thank thing today try update use want way well work yes`;

let vagueTerms: Set<string> | undefined;
let segmenter: Intl.Segmenter | undefined;
const tokensByRun = new Map<string, Token[]>();

/** Full-width letters become plain and accents go; letter case stays. */
export function fold(text: string): string {
  return NOT_ASCII.test(text) ? text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC") : text;
}

/** Whether the text is in a script that puts no spaces between words. */
export function isUnspaced(text: string): boolean {
  return UNSPACED.test(text);
}

/** Whether a term is grammar, such as "the", and so says nothing of a topic. */
export function isFunctionWord(term: string): boolean {
  return FUNCTION_WORDS.has(term);
}

/** Whether a term, such as "fix" or "thanks", belongs to any piece of work or talk. */
export function isVagueWord(term: string): boolean {
  return (vagueTerms ??= new Set(termsOf(VAGUE_WORDS))).has(term);
}

function token(text: string, compound: boolean): Token {
  const word = text.toLowerCase();
  return { word, term: !NOT_ASCII.test(word) ? stemmer(word) : isKorean(word) ? koreanStem(word) : word, compound };
}

function splitRun(run: string): Token[] {
  if (isUnspaced(run)) {
    segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    // Iterating costs time in the square of the length.
    const pieces = run.match(/[^]{1,200}/gu) ?? [];
    return pieces.flatMap((piece) => Array.from(segmenter?.segment(piece) ?? [], (part) => token(part.segment, false)));
  }
  if (run.length > LONGEST_WORD) return [];
  const parts = run.split(JOINT).filter(Boolean);
  const tokens = parts.map((part) => token(part, false));
  return parts.length > 1 ? [...tokens, token(parts.join(""), true)] : tokens;
}

/** The words of a text in order. An identifier gives its parts, and then itself. */
export function tokensOf(text: string): Token[] {
  if (tokensByRun.size > REMEMBERED_RUNS) tokensByRun.clear();
  const tokens: Token[] = [];
  for (const run of fold(text).match(RUN) ?? []) {
    let known = tokensByRun.get(run);
    if (!known) tokensByRun.set(run, (known = splitRun(run)));
    for (const each of known) tokens.push(each);
  }
  return tokens;
}

/** The stems of {@link tokensOf}, repeats and function words included. */
export function termsOf(text: string): string[] {
  return tokensOf(text).map((each) => each.term);
}

/** The terms that say what a text is about. */
export function topicTerms(text: string): string[] {
  return [...new Set(termsOf(text))].filter((term) => !isFunctionWord(term) && !isVagueWord(term));
}
