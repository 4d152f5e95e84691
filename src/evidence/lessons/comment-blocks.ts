// The comments that have lines to themselves. One that follows code on its line speaks of that line alone.
import { nameOf } from "../../platform/paths.js";

export interface CommentBlock {
  line: number;
  endLine: number;
  /** Without the comment's marks. */
  lines: string[];
  /** A docstring, which describes what opens above it. */
  isInside: boolean;
}

interface Syntax {
  mark?: RegExp;
  pairs: [open: string, close: string][];
}

const STARRED: [string, string] = ["/*", "*/"];
const MARKUP: [string, string] = ["<!--", "-->"];
const SLASHES = /^\/\/[/!]?/;
const HASH = /^#+(?![![])/;

const SYNTAXES: [name: RegExp, syntax: Syntax][] = [
  [
    /\.([cm]?[jt]sx?|jsonc|json5|go|rs|java|kts?|scala|swift|c|cc|cpp|h|hpp|m|mm|cs|php|dart|zig|proto|groovy|gradle|s?css|less|sol)$/,
    { mark: SLASHES, pairs: [STARRED, ["{/*", "*/}"]] },
  ],
  [/\.(vue|svelte|astro|html?)$/, { mark: SLASHES, pairs: [STARRED, MARKUP] }],
  [/\.(xml|csproj|mdx?)$/, { pairs: [MARKUP] }],
  [
    /\.pyi?$/,
    {
      mark: HASH,
      pairs: [
        ['"""', '"""'],
        ["'''", "'''"],
      ],
    },
  ],
  [
    /\.(rb|exs?|sh|bash|zsh|pl|r|jl|nix|tf|ps1|ya?ml|toml|cfg|ini|cmake|mk|bzl|graphql)$|^(Makefile|Dockerfile|Gemfile|Rakefile|justfile)/,
    { mark: HASH, pairs: [] },
  ],
  [/\.(sql|lua|hs|elm)$/, { mark: /^--+\|?/, pairs: [["--[[", "]]"], ["{-", "-}"], STARRED] }],
  [/\.(erl|tex)$/, { mark: /^%+/, pairs: [] }],
  [/\.(clj[cs]?|el|lisp|scm)$/, { mark: /^;+/, pairs: [] }],
  [/\.mli?$/, { pairs: [["(*", "*)"]] }],
];

function syntaxOf(path: string): Syntax | undefined {
  return SYNTAXES.find(([name]) => name.test(nameOf(path)))?.[1];
}

export function hasComments(path: string): boolean {
  return syntaxOf(path) !== undefined;
}

/** The line that closes a string of several lines, if `at` opens one: what looks like a comment in it is data. */
function endOfString(lines: string[], at: number, syntax: Syntax): number {
  const quote = syntax.mark === SLASHES ? "`" : syntax.pairs[0]?.[0] === '"""' ? '"""' : undefined;
  const isOdd = (line: string): boolean =>
    !!quote && line.includes(quote) && line.replace(/\\./g, "").split(quote).length % 2 === 0;
  const code = (lines[at] ?? "").replace(/'[^'\n]*'|(?<!")"[^"\n]+"(?!")|\s\/\/.*/g, "");
  if (!isOdd(code) || !/(^|[=(,:+]|\w)\s*(`|""")/.test(code)) return at;
  for (let end = at + 1; end < lines.length; end++) if (isOdd(lines[end] ?? "")) return end;
  return at;
}

/** The stars that open a line of a block comment. Those of `**Warning:**` are the text's own. */
const MARGIN = /^(?!\*\*[^*\s][^*]*\*\*)\*+ ?/;

/** In source order. Line comments that follow one another are one block. */
export function commentBlocks(path: string, text: string): CommentBlock[] {
  const syntax = syntaxOf(path);
  if (!syntax) return [];
  const lines = text.split("\n").map((line) => line.trim());
  const blocks: CommentBlock[] = [];
  let run: CommentBlock | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const pair = syntax.pairs.find(([open]) => line.startsWith(open));
    if (pair) {
      const [open, close] = pair;
      const inner = [line.slice(open.length)];
      const first = at;
      while (!inner.at(-1)?.includes(close) && at + 1 < lines.length) inner.push(lines[++at] ?? "");
      const last = inner.pop()?.split(close)[0] ?? "";
      const bare = [...inner, last].map((each) => (open.endsWith("*") ? each.replace(MARGIN, "") : each).trim());
      blocks.push({ line: first + 1, endLine: at + 1, lines: bare, isInside: open === close });
    } else if (syntax.mark?.test(line)) {
      if (run?.endLine !== at) blocks.push((run = { line: at + 1, endLine: at, lines: [], isInside: false }));
      run.lines.push(line.replace(syntax.mark, "").trim());
      run.endLine++;
    } else if (line.includes("`") || line.includes('"""')) at = endOfString(lines, at, syntax);
  }
  return blocks;
}
