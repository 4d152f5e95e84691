// Users' text must read back as typed, and must never become a heading, a rule, a fence or HTML.

/**
 * A line that would open a block, after any list or quote markers and any backslashes of the user's own.
 * The parser refuses deeper nesting, and with no bound a line of markers takes quadratic time.
 */
const BLOCK_START =
  /^((?:[ \t]*(?:[-*+][ \t]|\d{1,9}[.)][ \t]|>(?!>{6}))){0,101}[ \t]*)(\\*)(?=#{1,6}(?:[ \t]|$)|```|~~~|<{7}|>{7}|[-=][-= \t|:]*$|\|[-| \t:]*$|[*_][*_ \t]{2,}$|\[[^\]\n]*\]:)/gm;

/** Code spans are matched first so as to be left alone: a backslash inside one would show. */
const TAG_START = /(?<![\\`])`[^`\n]+`(?!`)|(?<!\\)(\\*)<(?=[a-zA-Z/!?])/g;

/** Makes text safe to stand as the body of a section or of a list item. Lists and inline Markdown stay. */
export function escapeBlock(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(TAG_START, (match, slashes?: string) => (slashes === undefined ? match : `${slashes}${slashes}\\<`))
    .replace(BLOCK_START, "$1\\$2");
}

/** The inverse of {@link escapeBlock}. */
export function unescapeBlock(text: string): string {
  return text
    .replace(BLOCK_START, (_, lead: string, slashes: string) => lead + slashes.slice(1))
    .replace(TAG_START, (match, slashes?: string) => (slashes ? `${slashes.slice(0, slashes.length >> 1)}<` : match));
}

/** Text as one list item, its later lines indented under the marker. */
export function listItem(text: string, marker = "-"): string {
  const [first, ...rest] = escapeBlock(text.trim()).split("\n");
  const indent = " ".repeat(marker.length + 1);
  return [`${marker} ${first}`, ...rest.map((line) => (line.trim() ? indent + line : ""))].join("\n");
}

/** One line of text as a code span, whatever backticks it holds. */
export function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** Markdown as one table cell. */
export function tableCell(markdown: string): string {
  return markdown
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<!\\)(\\*)\|/g, (_, slashes: string) => `${slashes}${slashes.length % 2 ? "\\" : ""}\\|`);
}
