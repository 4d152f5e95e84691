// Which words the code holds. A search of the text needs no index, and knows every language.
import { escapeRegExp } from "../../platform/text.js";
import { RULE_FILE } from "../reconcile/rules/files.js";
import type { ProjectFiles } from "./project-files.js";

const PROSE =
  /\.(mdx?|mdc|markdown|rst|txt|adoc|svg|map|lock|snap|patch|diff)$|(^|\/)(CHANGELOG|CHANGES|HISTORY|NEWS)$/i;
const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|pdf|woff2?|[ot]tf|mp[34]|webm|wav|zip|gz|wasm|jar)$/i;
const COMMENT = /^\s*(\/\/|\/?\*|# |<!--)/;

export function wholeWords(words: Iterable<string>): RegExp {
  const escaped = [...words].map(escapeRegExp);
  return new RegExp(`(?<![\\w$])(?:${escaped.sort((a, b) => b.length - a.length).join("|")})(?![\\w$])`, "g");
}

/** What a pattern from {@link wholeWords} finds outside lines of comment. */
export function wordsIn(text: string, pattern: RegExp): Set<string> {
  const found = new Set<string>();
  for (const { 0: word, index } of text.matchAll(pattern)) {
    if (found.has(word)) continue;
    const before = text.slice(Math.max(0, index - 200), index);
    if (!COMMENT.test(before.slice(before.lastIndexOf("\n") + 1))) found.add(word);
  }
  return found;
}

/** Those of the words that some file of code or settings holds. It reads no more files than it takes. */
export function spelledIn({ paths, textOf }: ProjectFiles, words: string[]): Set<string> {
  const wanted = new Set(words);
  const searched = paths().filter((path) => !PROSE.test(path) && !MEDIA.test(path) && !RULE_FILE.test(path));
  let pattern = wholeWords(wanted);
  let sought = wanted.size;
  for (const path of searched) {
    if (wanted.size === 0) break;
    for (const word of wordsIn(textOf(path), pattern)) wanted.delete(word);
    // A shorter pattern is quicker, but compiling one for each find would cost more than it saves.
    if (wanted.size < 0.8 * sought) [pattern, sought] = [wholeWords(wanted), wanted.size];
  }
  // A longer word may have hidden a shorter one within it.
  const found = words.filter((word) => !wanted.has(word));
  const within = wanted.size > 0 ? wordsIn(found.join("\n"), wholeWords(wanted)) : [];
  return new Set([...found, ...within]);
}
