// Keys and their values in settings files, and in code that has no parser, by indentation and brackets.
import { fingerprint, tokensOf, type Holding, type Tag } from "../fingerprint.js";
import { hasWord, isKeyOf } from "../holdings.js";
import { literalOf } from "../literals.js";

const COMMENT = /^\s*(#|\/\/|\/\*|\*|;|-- )|\s(#|\/\/)\s/;
const KEYED = /^\s*(?:- |(?:\w+ )*?)["']?([\p{L}\p{N}_$@./-]+)["']?\s*(?::\s*\w+\s*=|[:=])(?!=)\s*(.*)$/u;
const SECTION = /^\[+([^\],]+)\]+\s*$/;
const STRING_OR_SIGN = /"(?:\\.|[^"\\])*"|'[^']*'|[[\]{}(),]/g;
const LONGEST_KEYED = 500;
/** A bracket nests less than one space does, so a line's own brackets never outrank the next line's margin. */
const BRACKET = 1 / 1024;

/** A line, or one item between its brackets. */
interface Piece {
  text: string;
  line: number;
  depth: number;
}

function piecesOf(text: string, line: number): Piece[] {
  // An item of a YAML list lies below its key, even at the same indentation.
  const margin = /^\s*(- )?/.exec(text)?.[0].length ?? 0;
  if (SECTION.test(text)) return [{ text, line, depth: -1 }];
  const pieces: Piece[] = [];
  let [start, depth] = [0, margin];
  for (const { 0: sign, index } of text.matchAll(STRING_OR_SIGN)) {
    if (sign.length > 1 || (sign === "," && depth === margin)) continue;
    pieces.push({ text: text.slice(start, index), line, depth });
    start = index + 1;
    if (sign !== ",") depth = Math.max(margin, depth + ("[{(".includes(sign) ? BRACKET : -BRACKET));
  }
  return [...pieces, { text: text.slice(start), line, depth }].filter((piece) => piece.text.trim() !== "");
}

/** A list or table goes on over the pieces that lie deeper. Its layout and quotation marks do not count. */
function valueAt(pieces: Piece[], at: number, first: string): string {
  const { depth = 0 } = pieces[at] ?? {};
  let end = at + 1;
  while ((pieces[end]?.depth ?? depth) > depth) end++;
  const text = [first, ...pieces.slice(at + 1, end).map((piece) => piece.text)].join("\n");
  return tokensOf(text.replace(/["',;]/g, " ")).join(" ");
}

export function holdingsInText(whole: string, tag: Tag, word: string): Holding[] {
  const pieces = whole.split("\n").flatMap((line, at) => piecesOf(line.slice(0, COMMENT.exec(line)?.index), at + 1));
  const found: Holding[] = [];
  let open: { depth: number; key: string }[] = [];
  pieces.forEach(({ text, line, depth }, at) => {
    const [, key, rest = ""] = KEYED.exec(text.slice(0, LONGEST_KEYED)) ?? [];
    open = open.filter((one) => one.depth < depth);
    const trail = open.flatMap((one) => one.key.split("."));
    if (key !== undefined && isKeyOf(word, key, trail) && !word.startsWith("-")) {
      const value = valueAt(pieces, at, rest);
      found.push({ line, form: "name", value: value ? fingerprint(tag, value) : undefined, literal: literalOf(rest) });
    } else if (hasWord(text, word)) found.push({ line, form: "part" });
    const opened = key ?? SECTION.exec(text)?.[1];
    if (opened !== undefined) open.push({ depth, key: opened });
  });
  return found;
}
