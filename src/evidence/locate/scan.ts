// Files are ranked in every prompt's hook, which cannot wait for a compiler. So every language is read as plain text.
import { isCodePath } from "../../languages/registry.js";
import { textParser } from "../../languages/text/parser.js";
import { readSource } from "../../platform/files.js";
import { unique } from "../../platform/order.js";
import { isUnreadable } from "./kinds.js";

const LONGEST_LINE = /^.{1000,}$/gm;
/** The opening of a document or a data file says what it is about; the rest would only swell the index. */
const MOST_PROSE = 12_000;

/** A file's words and, for code, the names that it declares and imports. No text if it is binary, too large or gone. */
export function scanFile(root: string, path: string): { text?: string; symbols: string[]; imports: string[] } {
  const whole = isUnreadable(path) ? undefined : readSource(root, path);
  const text = whole?.includes("\0") ? undefined : whole?.replace(LONGEST_LINE, "");
  if (!text || !isCodePath(path)) return { text: text?.slice(0, MOST_PROSE), symbols: [], imports: [] };
  const { declarations, imports } = textParser.extract(path, text);
  const symbols = unique(declarations.map(({ name }) => name)).filter((name) => name.length > 1);
  return { text, symbols, imports: unique(imports.map(({ specifier }) => specifier)) };
}
