// Cuts prose into pieces that make sense alone.
import { oneLine } from "../../platform/text.js";
import { splitSentences } from "../commits/sentences.js";
import type { CommentBlock } from "./comment-blocks.js";

export interface Paragraph {
  line: number;
  sentences: string[];
}

export const LONGEST_PASSAGE = 400;
const SHORT_PARAGRAPH = 260;

const ITEM = /^(?:[-*•]|\d{1,2}[.)])\s+/;
const ALERT = /^(?:NOTE|WARN(?:ING)?|IMPORTANT|CAUTION|TODO|FIXME|Note|Warning|Important)\b ?[:!]/;
/** From here on, a doc comment describes parameters or gives examples. */
const TAGGED =
  /^(?:@(?!deprecated|remarks?|note|warning|internal|private|description|module|file)\w+|:\w+.*:|(?:Args|Returns|Raises|Examples?|Usage):$|>>>)/;
const NO_PROSE =
  /^(?:eslint|prettier-|biome-|oxlint|@ts-|go:|nolint|noqa|type:|pylint|#?(?:end)?region)|^[\W_]*$|^(?:https?:\/\/|github\.com\/)\S+$|[{}]$|\);$/;

/** Comments often end a sentence with no more than the line. */
const OPENER = /^(?:We|The|This|These|If|It|Should|Must|Use|Do|Don't|When|Only|Returns?|See|note:)(?= )/;
const OPEN_ENDED = /(?:[.!?,:;(—-]|\b(?:and|or|the|a|of|to|in|as|is))$/;

/** A sentence that leans on the one before it. */
const LEANING =
  /^(?:it|its|they|their|th(?:is|at|ese|ose)|such|so|thus|hence|therefore|otherwise|but|however|and|also|instead|then|both|either|neither|the (?:same|former|latter|other|two))\b/i;
/** A sentence that gives the reason for the one before it, or the way out. */
const FOLLOWING =
  /^(?:otherwise|if (?:not|you|they|it)|use|prefer|instead|without|doing so|that way|this (?:is because|ensures|avoids|prevents)|see)\b/i;
/** It points at something that the reader of a fact does not have before them. */
const POINTING =
  /\b(?:above|below|the following|as follows|(?:next|previous|this|these) lines?)\b(?! (?:the|a|an|\d))|:$/i;

function continues(text: string, line: string): boolean {
  const isNew = ITEM.test(line) || ALERT.test(line) || line.startsWith("@");
  return !isNew && (OPEN_ENDED.test(text) || !OPENER.test(line));
}

export function paragraphsOf(block: CommentBlock): Paragraph[] {
  const found: { line: number; text: string }[] = [];
  let [isOpen, isFenced, isTagged] = [false, false, false];
  block.lines.forEach((line, at) => {
    if (line.startsWith("```")) isFenced = !isFenced;
    if (TAGGED.test(line)) isTagged = true;
    else if (line.startsWith("@") || ALERT.test(line)) isTagged = false;
    const isSkipped = isFenced || isTagged || NO_PROSE.test(line.replace(/\{@link [^}]*\}/g, "link"));
    const last = found.at(-1);
    if (isSkipped) isOpen = false;
    else if (isOpen && last && continues(last.text, line)) last.text += ` ${line}`;
    else isOpen = found.push({ line: block.line + at, text: line.replace(ITEM, "") }) > 0;
  });
  return found.map(({ line, text }) => ({ line, sentences: splitSentences(oneLine(text)) }));
}

export function leansBack(sentence: string): boolean {
  return LEANING.test(sentence);
}

/** Whether brackets and backticks close, and nothing points outside the text. */
export function isWhole(text: string): boolean {
  const count = (mark: string): number => text.split(mark).length - 1;
  return count("(") === count(")") && count("`") % 2 === 0 && !POINTING.test(text) && !/[,;—-]$/.test(text);
}

/** A text, and then what is left of it as its last parts are dropped, each at a `joint`. */
export function shortenings(text: string, joint: RegExp): string[] {
  const ends = [...text.matchAll(new RegExp(joint, "g"))].map(({ index }) => index);
  return [text, ...ends.reverse().map((end) => text.slice(0, end))].filter(isWhole);
}

/** One sentence with those that it needs, or a short paragraph whole. Undefined if that is too long to read. */
export function passageAround(sentences: string[], at: number): string | undefined {
  const whole = sentences.join(" ");
  // An alert says all that there is to say, and what comes before it describes the code.
  if (at > 0 && ALERT.test(sentences[at] ?? "")) return passageAround(sentences.slice(at), 0);
  if (whole.length <= SHORT_PARAGRAPH && isWhole(whole)) return whole;
  let from = at;
  while (from > 0 && leansBack(sentences[from] ?? "")) from--;
  const ends = FOLLOWING.test(sentences[at + 1] ?? "") ? [at + 2, at + 1] : [at + 1];
  return ends
    .map((end) => sentences.slice(from, end).join(" "))
    .find((passage) => passage.length <= LONGEST_PASSAGE && isWhole(passage));
}
