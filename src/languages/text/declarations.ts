// Finds declarations by the line that opens them, and their ends by indentation.
import { qualifiedName, type Declaration, type DeclarationKind } from "../model.js";

const MODIFIER =
  /(?:(?:pub(?:\([\w: ]+\))?|public|protected|private|internal|export|static|final|abstract|async|unsafe|open|override|sealed|data|local|const)\s+)/
    .source;
const KEYWORD = "def|defp|defmodule|class|func|fn|fun|function|struct|enum|trait|interface|module|object|record";
const NAME = "([A-Za-z_$][\\w$]*)";
const NO_STATEMENT = "(?!(?:if|for|while|switch|catch|with|return|new|else|await|throw|yield|assert|raise)\\b)";

// Each shape captures the name and nothing else. Changing one changes fingerprints.
const METHOD_WITH_MODIFIER = `\\s*${MODIFIER}+[\\w.]+(?:<[^()]*>|\\[\\])?\\s+([A-Za-z_]\\w*)\\s*[(=]`;
const C_FUNCTION = "(?:[A-Za-z_][\\w:]*[ *&]+)+([A-Za-z_]\\w*)\\([^;]*$";
const ASSIGNMENT = "([A-Za-z_]\\w*)\\s*(?::[^=]+)?=(?!=)";

const anyOf = (...shapes: string[]): RegExp => new RegExp(`^(?:${shapes.join("|")})`);

const SHAPES = [
  `\\s*(?:[a-z]+(?:\\([\\w: ]+\\))? ){0,4}(?:${KEYWORD}|function\\*|protocol|type(?= \\w+ *[=<{[a-z])) +(?:\\([^)]*\\) *(?=\\w+[([])|self\\.|(?:class|struct) )?(?!(?:if|for|with) )${NAME}`,
  `(?:export |private |internal |pub(?:\\(\\w+\\))? )?(?:const(?: val)?|let|var|val|static(?! \\w+ \\w)) ${NAME}`,
  `\\s+${MODIFIER}*(?:const(?: val)?|static) ([A-Z][A-Z\\d_]+)\\s*[:=]`,
  // A function held in a variable or property.
  `\\s+(?:[a-z]+ ){0,3}#?${NAME}(?: =|:) (?:async )?(?:function\\b|\\((?:[^()]*\\)(?::[^=]*)? =>|$))`,
  // A method or function whose body opens on the same line.
  `\\s*(?:${NO_STATEMENT}[\\w<>[\\],*&:]+ ){0,5}[*#]?(?!function\\b|constructor\\b)${NO_STATEMENT}${NAME}(?:<[^>]*>)?\\([^();'"]*\\)(?::[^;=]*| const| throws [\\w, ]+)? ?\\{$`,
  `(?!\\s*(?:export|const) )${METHOD_WITH_MODIFIER}`,
  `(?!export )${NO_STATEMENT}${C_FUNCTION}`,
  ASSIGNMENT,
];
const OPENING = anyOf(...SHAPES);

const FUNCTION_VALUE = "(?:async )?(?:function\\b|(?:\\([^()]*\\)|[\\w$]+) ?=>)";

/** JavaScript also declares by assigning: `proto.add = function`, `exports.add = (a) =>`, `module.exports = function add`. */
export const JAVASCRIPT_OPENING = anyOf(
  `\\s*module\\.exports ?= ?(?:async )?(?:function\\*?|class) (?!extends )${NAME}`,
  `\\s*(?:[\\w$]+\\.)+(?!exports\\b)${NAME} ?= ?${FUNCTION_VALUE}`,
  ...SHAPES,
);

/** What version 1 took for a declaration. Review records of cmap 0.3 are checked with it. */
export const FIRST_OPENING = anyOf(
  `\\s*${MODIFIER}*(?:${KEYWORD}|type|const|static)\\s+(?:\\([^)]*\\)\\s*|self\\.)?([A-Za-z_]\\w*)(?!\\w|\\s+\\w+\\s*[(=])`,
  METHOD_WITH_MODIFIER,
  C_FUNCTION,
  ASSIGNMENT,
);
const LONGEST_OPENING = 300;

const indentOf = (line: string): number => line.length - line.trimStart().length;

/** A body is what is indented further, and the brackets or `end` that stand at its own margin. */
function lastLineOf(lines: string[], first: number): number {
  const margin = indentOf(lines[first] ?? "");
  let last = first;
  for (let at = first + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const indent = indentOf(line);
    // Code that is commented out often stands at the left edge, in the middle of a body.
    if (indent === line.length || (indent <= margin && /^\s*(#|\/\/)/.test(line))) continue;
    if (indent < margin || (indent === margin && !/^\s*([{})\]]|end\b)/.test(line))) break;
    last = at;
  }
  return last;
}

function kindOf(opening: string): DeclarationKind {
  // A member may be called `type` or `object`.
  if (/^\s*[\w$]+\.[\w$.]+ ?=(?! ?class )/.test(opening)) return "function";
  if (/\b(class|struct|enum|trait|interface|protocol|type|(def)?module|object|record) /.test(opening)) return "class";
  return /\(|\b(defp?|fn|func?|function)\b/.test(opening) ? "function" : "variable";
}

/** In source order. Each spans whole lines. */
export function declarationsIn(lines: string[], opening = OPENING): Declaration[] {
  const found: Declaration[] = [];
  const holders: Declaration[] = [];
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  lines.forEach((line, at) => {
    const match = opening.exec(line.slice(0, LONGEST_OPENING));
    const name = match?.slice(1).find(Boolean);
    if (!match || !name) return;
    while ((holders.at(-1)?.endLine ?? Infinity) <= at) holders.pop();
    const holder = holders.at(-1);
    const endLine = lastLineOf(lines, at) + 1;
    const place = { line: at + 1, endLine, offset: starts[at] ?? 0, endOffset: (starts[endLine] ?? 1) - 1 };
    const container = holder && qualifiedName(holder);
    const declaration = { name, kind: kindOf(match[0]), exported: false, container, ...place };
    holders.push(declaration);
    found.push(declaration);
  });
  return found;
}
