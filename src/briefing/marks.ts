// A fact in doubt carries its mark in the same piece of text, so no budget can keep one without the other.
import type { Context } from "../context/model.js";
import { escapeBlock } from "../context/syntax/escape.js";
import type { Doubt } from "../drift/model.js";
import { atMost, someOf } from "../platform/lists.js";
import { uniqueBy } from "../platform/order.js";
import { oneLine } from "../platform/text.js";

const MOST_REASONS = 3;

/** Text to append, such as " [BROKEN: `parse` is gone, src/a.ts:3]"; empty where there is no doubt. */
export function markOf(doubts: Doubt[]): string {
  const [worst] = doubts;
  if (!worst) return "";
  const reasons = uniqueBy(doubts, ({ reason }) => reason).map(({ reason, source }) =>
    source.line === undefined ? reason : `${reason}, ${source.path}:${source.line}`,
  );
  return ` [${worst.unchecked ? "UNCHECKED" : worst.grade.toUpperCase()}: ${escapeBlock(oneLine(atMost(reasons, MOST_REASONS).join("; ")))}]`;
}

/** The mark of one fact. Two docs can state the same words, so its id alone does not tell it. */
export function markFor(doubts: Doubt[], { path, id }: { path: string; id: string }): string {
  return markOf(doubts.filter((doubt) => doubt.path === path && doubt.fact === id));
}

/** The mark of a doc's paths, relations or sections, whose ids start with `prefix`. */
export function markForAll(doubts: Doubt[], path: string, prefix: string): string {
  return markOf(doubts.filter((doubt) => doubt.path === path && doubt.fact.startsWith(prefix)));
}

/** Says which docs and links cannot be read; empty if all can. */
export function unreadableDocsLine({ problems, badEncodings, missingLinks = [] }: Context): string[] {
  const broken = someOf(
    [...problems, ...badEncodings].map(({ path, line }) => `${path}:${line}`),
    3,
  );
  const docs = broken
    ? [`Facts may be missing, because these docs cannot be read: ${broken}. Run \`cmap verify\`.`]
    : [];
  return [...docs, ...missingLinks.map(({ message }) => message)];
}
