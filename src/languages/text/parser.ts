import { lineFinder } from "../../platform/text.js";
import { fingerprint, SHARED_TAG, tokensOf, type Outline, type SymbolFingerprint, type Tag } from "../fingerprint.js";
import type { Parser } from "../language.js";
import { NO_FACTS, qualifiedName, type FileFacts, type Import, type Declaration } from "../model.js";
import { declarationsIn, FIRST_OPENING, JAVASCRIPT_OPENING } from "./declarations.js";
import { holdingsInText } from "./holdings.js";

const IMPORT =
  /\b(?:from|import|require|require_relative|include)[ (]+["']([^"'\s]+)["']|^[ \t]*(?:from|import|use) ([\w.:]+)(?:;| import | as |$)/gm;

/** `a.b` and `a::b` as `a/b`, and `..a` as `./../a`. */
function asPath(dotted: string): string {
  const dots = dotted.search(/[^.]|$/);
  return (dots > 0 ? `./${"../".repeat(dots - 1)}` : "") + dotted.slice(dots).replace(/\.|::/g, "/");
}

function extract(path: string, text: string): FileFacts {
  const lineOf = lineFinder(text);
  const imports = [...text.matchAll(IMPORT)].map(({ 1: quoted, 2: dotted = "", index }): Import => {
    const specifier = quoted ?? asPath(dotted);
    return { specifier, line: lineOf(index), kind: "static", typeOnly: false, names: [], paths: [] };
  });
  const opening = /\.([cm]?js|jsx)$/.test(path) ? JAVASCRIPT_OPENING : undefined;
  return { ...NO_FACTS, declarations: declarationsIn(text.split("\n"), opening), imports };
}

/** Whitespace is evened out, and all else counts. */
function outline(_path: string, text: string, tag: Tag): Outline {
  function symbols(wanted?: string): SymbolFingerprint[] {
    return declarationsIn(text.split("\n"), tag === SHARED_TAG ? FIRST_OPENING : undefined)
      .filter(({ name }) => name === (wanted ?? name))
      .map((declaration) => {
        const { name, line, endLine, offset, endOffset } = declaration;
        const tokens = tokensOf(text.slice(offset, endOffset)).map((token) => (token === name ? "@" : token));
        return { symbol: qualifiedName(declaration), line, endLine, print: fingerprint(tag, tokens.join(" ")) };
      });
  }

  function constants(symbol: string): string[] {
    const all = declarationsIn(text.split("\n"));
    const own = all.filter((one) => qualifiedName(one) === symbol);
    const tokens = new Set(own.flatMap(({ offset, endOffset }) => tokensOf(text.slice(offset, endOffset))));
    const isSeen = ({ container }: Declaration): boolean => !container || container === own[0]?.container;
    return all
      .filter((one) => one.kind === "variable" && !own.includes(one) && isSeen(one) && tokens.has(one.name))
      .map(qualifiedName);
  }

  return {
    constants,
    holdings: (word) => holdingsInText(text, tag, word),
    surface: () => ({ print: fingerprint(tag, tokensOf(text).join(" ")), exports: [] }),
    symbols,
    bindings: () => 0,
  };
}

export const textParser: Parser = { extract, outline };
