// Files are ranked in every prompt's hook, which cannot wait for a compiler. So every language is read as plain text.
import { isCodePath } from "../../languages/registry.js";
import type { Declaration } from "../../languages/model.js";
import { textParser } from "../../languages/text/parser.js";
import { readSource } from "../../platform/files.js";
import { unique } from "../../platform/order.js";
import { isUnreadable } from "./kinds.js";

const LONGEST_LINE = /^.{1000,}$/gm;
/** The opening of a document or a data file says what it is about; the rest would only swell the index. */
const MOST_PROSE = 12_000;

export interface Scan {
  /** None if the file is binary, too large or gone. */
  text?: string;
  declarations: Declaration[];
  symbols: string[];
  imports: string[];
}

/** A file's words and, for code, what it declares and imports. */
export function scanFile(root: string, path: string): Scan {
  const whole = isUnreadable(path) ? undefined : readSource(root, path);
  const text = whole?.includes("\0") ? undefined : whole?.replace(LONGEST_LINE, "");
  if (!text || !isCodePath(path))
    return { text: text?.slice(0, MOST_PROSE), declarations: [], symbols: [], imports: [] };
  const { declarations, imports } = textParser.extract(path, text);
  const symbols = unique(declarations.map(({ name }) => name)).filter((name) => name.length > 1);
  return { text, declarations, symbols, imports: unique(imports.map(({ specifier }) => specifier)) };
}
