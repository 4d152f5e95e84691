// The prose of a commit's body. Each sentence is the author's own words, with only its white space changed.
import { oneLine } from "../../platform/text.js";

export interface Sentence {
  /** One line, without its list marker and label. Not redacted. */
  text: string;
  /** Of an item such as `rejected(cache): …`, these are "rejected" and "cache". */
  label?: string;
  topic?: string;
  /** The paragraph or list item that holds it, counted from 0. */
  block: number;
}

const HIDDEN = /<!--[^]*?(?:-->|$)|<details>[^]*?(?:<\/details>|$)/g;
const FENCE = /^\s*(```|~~~)/;
const MARKER = /^\s*(?:[-*+•]|\d{1,2}[.)])\s+/;
const LABEL = /^([a-z]+)\(([^()\n]{1,60})\)!?:\s+|^(fix|feat|chore|docs|refactor|test|perf|style|ci|build)!?:\s+/;
/** Lines that git, a forge or a template wrote, and lines that are no prose. */
const BOILERPLATE = [
  /^[a-z]+(?:-[a-z]+)*-(?:by|id|on|to|url|session|with|from):/i,
  /^(?:cc|refs?|see-also|bug|issue|pr|link|change-id):/i,
  /^(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see|related(?: to)?|part of|reverts):? +(?:(?:[\w./-]*#\d+|https?:\S+)[,. ]*(?:and )?)+$/i,
  /^\W*(?:generated (?:with|by) \[?\w+ ?\w*\]?(?:\(|$)|cherry picked from commit)/i,
  /^(?:#{1,6}\s|#$|\||>|[-=_*]{3,}$|[-*] \[[ x]\]|!\[|<\/?[a-z]+[ >]|https?:\S+$)/i,
];
const REVERT_NOTICE = /This reverts commit [\da-f]{7,64}(?:, reversing changes made to [\da-f]{7,64})?(?:\.|$)/gi;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|cf)\.)\s+(?=[A-Z`"'])|(?<=[。！？])/;

/** Paragraphs and list items, each on one line. */
function blocksOf(body: string): string[] {
  const blocks = [""];
  let fenced = false;
  for (const line of body.replace(HIDDEN, "").split("\n")) {
    const bare = line.trim();
    if (FENCE.test(line)) fenced = !fenced;
    const skipped = fenced || FENCE.test(line) || bare === "" || BOILERPLATE.some((form) => form.test(bare));
    if (skipped || MARKER.test(line) || LABEL.test(line)) blocks.push("");
    if (!skipped) blocks.push(`${blocks.pop()} ${line.replace(MARKER, "")}`);
  }
  return blocks.map((block) => oneLine(oneLine(block).replace(REVERT_NOTICE, ""))).filter(Boolean);
}

/** The sentences of one line of prose. */
export function splitSentences(prose: string): string[] {
  return prose.split(SENTENCE_END).map((text) => text.trim());
}

/** What a body says, without trailers, code blocks, the lines of a pull request's template and git's own notices. */
export function sentencesOf(body: string): Sentence[] {
  return blocksOf(body).flatMap((prose, block) => {
    const [prefix = "", label, topic, type] = LABEL.exec(prose) ?? [];
    const sentences = splitSentences(prose.slice(prefix.length));
    return sentences.map((text) => ({ text, label: label ?? type, topic, block }));
  });
}
