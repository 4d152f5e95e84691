// What Python's formatters and comments may change, and its fingerprints leave out.
import type { Node } from "web-tree-sitter";
import { partsOf } from "../nodes.js";

const STRING_OR_COMMENT = /("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2|#.*/g;

/** The grammar takes a comment that stands left of its code for the end of a block, after a decorator or in brackets. */
export function withoutComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, (found) => (found.startsWith("#") ? " ".repeat(found.length) : found));
}

function spelled(words: string, prefix: string): string {
  const plain = /[ft]/.test(prefix) ? words.replace(/([{}])\1/g, "$1") : words;
  if (prefix.includes("r")) return plain.replaceAll("\\", "\\\\");
  return plain.replace(/\\(x\w{2}|u\w{4}|U\w{8}|[^])/g, (escape, code: string) =>
    /["']/.test(code) ? code : code.length > 1 ? escape.toLowerCase() : escape,
  );
}

/** The words of adjacent strings as one text, whatever their quotation marks, and the code between them. */
function piecesOf(strings: Node[]): (string | Node)[] {
  const pieces: (string | Node)[] = [];
  let [words, kind] = ["", ""];
  for (const part of strings.flatMap(partsOf)) {
    if (part.type === "string_start") kind = part.text.toLowerCase();
    else if (part.type === "string_content") words += spelled(part.text, kind);
    else if (part.type === "interpolation") {
      pieces.push(`"${words}"`, part);
      words = "";
    }
  }
  return [...pieces, `${kind.includes("b") ? "b" : ""}"${words}"`];
}

/** An annotation has another tree once it is put in brackets, but the same tokens. */
function tokensIn(node: Node): Node[] {
  if (node.childCount === 0 || /string$|comment$/.test(node.type)) return [node];
  return (node.type === "parenthesized_expression" ? partsOf(node) : node.children).flatMap(tokensIn);
}

export function canonical(node: Node): string | (string | Node)[] | undefined {
  switch (node.type) {
    case "line_continuation":
      return "";
    case "expression_statement":
      return node.namedChildCount === 1 && node.firstNamedChild?.type === "string" ? "" : undefined;
    case "integer":
    case "float":
      return node.text.toLowerCase();
    case "string":
      return piecesOf([node]);
    case "concatenated_string":
      return piecesOf(partsOf(node));
    case "format_specifier":
      return node.text;
    case "type":
      return tokensIn(node);
    // `a,` is a tuple, as `(a,)` is.
    case "expression_list":
      return partsOf(node);
    default:
      return undefined;
  }
}
