import { tokensOf } from "../languages/fingerprint.js";

/** Git's own threshold for a rename. */
const ALIKE = 0.5;

function pairsOf(text: string): Set<string> {
  const words = tokensOf(text).filter((token) => /[\p{L}\p{N}]/u.test(token));
  return new Set(words.map((word, at) => `${word} ${words[at + 1]}`));
}

/** The one candidate that reads most like `text`, if it is close and no other is as close. */
export function mostSimilar<T>(
  text: string,
  candidates: T[],
  textOf: (one: T) => string,
  bonus: (one: T) => number,
): T | undefined {
  const pairs = pairsOf(text);
  const scored = candidates.map((one) => {
    const others = pairsOf(textOf(one));
    const shared = [...others].filter((pair) => pairs.has(pair)).length;
    return { one, score: (2 * shared) / (pairs.size + others.size || 1) + bonus(one) };
  });
  const [best, next] = scored.sort((a, b) => b.score - a.score);
  return best && best.score >= ALIKE && best.score > (next?.score ?? 0) ? best.one : undefined;
}
