import { bareName, fingerprint, mergeTwins, tokensOf, type Outline, type SymbolPrint } from "./fingerprint.js";

const MODIFIERS =
  "(?:(?:pub(?:\\([\\w: ]+\\))?|public|protected|private|internal|export|static|final|abstract|async|unsafe|open|override|sealed|data|local|const)\\s+)";
const KEYWORDS =
  "def|defp|defmodule|class|func|fn|fun|function|struct|enum|trait|interface|type|module|object|record|const|static";

/** A keyword and a name; a method that has a type in place of a keyword; an assignment at the left margin. */
const OPENINGS = [
  new RegExp(
    `^\\s*${MODIFIERS}*(?:${KEYWORDS})\\s+(?:\\([^)]*\\)\\s*|self\\.)?([A-Za-z_]\\w*)(?!\\w|\\s+\\w+\\s*[(=])`,
  ),
  new RegExp(`^\\s*${MODIFIERS}+[\\w.]+(?:<[^()]*>|\\[\\])?\\s+([A-Za-z_]\\w*)\\s*[(=]`),
  /^(?:[A-Za-z_][\w:]*[ *&]+)+([A-Za-z_]\w*)\([^;]*$/,
  /^([A-Za-z_]\w*)\s*(?::[^=]+)?=(?!=)/,
];
const LONGEST_OPENING = 300;

const indentOf = (line: string): number => line.length - line.trimStart().length;

/** A body is what is indented further, and the brackets or `end` that stand at its own margin. */
function lastLineOf(lines: string[], first: number): number {
  const margin = indentOf(lines[first] ?? "");
  let last = first;
  for (let at = first + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (line.trim() === "") continue;
    const indent = indentOf(line);
    // Code that is commented out often stands at the left edge, in the middle of a body.
    if (indent <= margin && /^\s*(#|\/\/)/.test(line)) continue;
    if (indent < margin || (indent === margin && !/^\s*([{})\]]|end\b)/.test(line))) break;
    last = at;
  }
  return last;
}

/** Any other language, as text with whitespace evened out. Declarations are found by keyword and indentation. */
export function textOutline(text: string): Outline {
  const lines = text.split("\n");

  function declared(wanted?: string): SymbolPrint[] {
    const holders: { symbol: string; endLine: number }[] = [];
    const found = lines.flatMap((line, at) => {
      const start = line.slice(0, LONGEST_OPENING);
      const name = OPENINGS.map((opening) => opening.exec(start)?.[1]).find(Boolean);
      if (!name) return [];
      while ((holders.at(-1)?.endLine ?? Infinity) <= at) holders.pop();
      const holder = holders.at(-1);
      const place = { symbol: holder ? `${holder.symbol}.${name}` : name, endLine: lastLineOf(lines, at) + 1 };
      holders.push(place);
      if (wanted !== undefined && bareName(place.symbol) !== wanted) return [];
      const tokens = tokensOf(lines.slice(at, place.endLine).join("\n"));
      return { ...place, line: at + 1, print: fingerprint(tokens.map((one) => (one === name ? "@" : one)).join(" ")) };
    });
    return mergeTwins(found);
  }

  return {
    surface: () => ({ print: fingerprint(tokensOf(text).join(" ")), exports: [] }),
    use: (name) => ({ declared: text.includes(name) ? declared(name) : [], bound: 0 }),
    symbols: () => declared(),
  };
}
