// The comment with which a file, or its package, describes itself.
import { lineAt } from "../../platform/text.js";

/** JavaScript's two, then Python's docstring, Rust's `//!`, Java's `package-info`, and Go's two package comments. */
const FILE_COMMENTS = [
  /^(?:#!.*\n)?\s*\/\*\*((?:(?!\*\/)[^])*@(?:module|file|fileoverview|packageDocumentation)\b[^]*?)\*\//d,
  /^(?:#!.*\n)?\s*\/\*\*((?:(?!\*\/)[^])*)\*\/\n(?:\s*\n|import\b)/d,
  /^(?:#.*\n|\n)*[ru]?(?:"""([^]*?)"""|'''([^]*?)''')/d,
  /^(?:\/\/(?!!).*\n|#!\[[^\]]*\]\n|\n)*((?:\/\/!.*\n)+)/d,
  /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*(?:@.*\n\s*)*(?:@.*)?package [\w.]+;\s*(?:import .*\n\s*)*(?:import .*)?$/d,
  /^(\/\/ (?:Package|Command) .*\n(?:\/\/.*\n)*)package /dm,
  /^\/\*\s*((?:Package|Command) (?:(?!\*\/)[^])*)\*\/\npackage /dm,
];

/** In reStructuredText or Markdown. */
const TITLE = /^(?:(?:[=~*#-]{3,}\n)?.+\n\s*[=~*#-]{3,}|#+ .*)\n\s*/;

/** Its first paragraph of prose, and the line where the comment starts. */
export function fileComment(text: string): { prose: string; line: number } | undefined {
  const match = FILE_COMMENTS.map((pattern) => pattern.exec(text)).find(Boolean);
  const body = match?.[1] ?? match?.[2];
  if (!match || !body) return undefined;
  const [prose = ""] = body
    .replace(/^[ \t]*(\*|\/\/!?) ?/gm, "")
    .replace(/\{@\w+ ([^}]*)\}/g, "$1")
    .replace(/@(module\b.*|packageDocumentation|file(overview)?\b|description\b)/g, "")
    .trim()
    .replace(TITLE, "")
    .split(/\n\s*\n|(?:^|\n)\s*@/);
  return { prose, line: lineAt(text, (match.indices?.[1] ?? match.indices?.[2])?.[0] ?? 0) };
}
