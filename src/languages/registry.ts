import type { Language } from "./language.js";
import { skipped, type FileFacts } from "./model.js";
import { plainText } from "./text/language.js";
import { TREE_SITTER_LANGUAGES } from "./tree-sitter/language.js";
import { typescript } from "./typescript/language.js";

/** The languages that the code index holds. The first that matches a file reads it. */
export const LANGUAGES: Language[] = [typescript, ...TREE_SITTER_LANGUAGES];

const OTHER_CODE = /\.(kts?|scala|swift|exs?|erl|lua|dart|zig|hs|ml|clj)$/;

export function languageOf(path: string): Language {
  for (const language of LANGUAGES) if (language.matches(path)) return language;
  return plainText;
}

export function isIndexable(path: string): boolean {
  return languageOf(path) !== plainText;
}

/** Program text in any common language, tests included. */
export function isCodePath(path: string): boolean {
  return isIndexable(path) || OTHER_CODE.test(path);
}

/** `TypeScript, JavaScript or Vue`. */
export function indexedLanguages(conjunction: "and" | "or"): string {
  const names = LANGUAGES.flatMap((language) => language.names);
  return `${names.slice(0, -1).join(", ")} ${conjunction} ${names.at(-1)}`;
}

/** What a file's own language makes of a text. */
export async function extractFile(path: string, text: string): Promise<FileFacts> {
  if (text.slice(0, 1000).includes("\0")) return skipped("binary");
  const parser = await languageOf(path).loadParser();
  try {
    return parser.extract(path, text);
  } catch (error) {
    if (error instanceof RangeError) return skipped("too-deep");
    throw error;
  }
}
