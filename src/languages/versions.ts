// A recorded fingerprint is checked by the method that made it, for as long as cmap has that method.
import { mergeTwins, SHARED_TAG, type Outline, type Tag } from "./fingerprint.js";
import type { Language } from "./language.js";
import { languageOf, LANGUAGES } from "./registry.js";
import { plainText } from "./text/language.js";
import { typescript } from "./typescript/language.js";

/** The files that TypeScript read under that tag. All others were read as text. */
const SCRIPT_IN_SHARED_TAG = /\.([cm]?[jt]s|[jt]sx|vue)$/;

/** The folders that held tests under that tag wherever they were, which some no longer do. */
const TESTS_IN_SHARED_TAG = /(^|\/)(tests?|specs?|e2e|\w+[-_]tests)\//;
const tagOf = ({ id, fingerprintVersion }: Language): Tag => `${id}.v${fingerprintVersion}:`;

/** How to fingerprint a file so that the result compares with `recorded`; with none, the current way. */
export function methodFor(path: string, recorded = ""): { language: Language; tag: Tag } {
  if (recorded.startsWith(SHARED_TAG))
    return { language: SCRIPT_IN_SHARED_TAG.test(path) ? typescript : plainText, tag: SHARED_TAG };
  // Its language may have been given a parser since.
  const language = recorded.startsWith(tagOf(plainText)) ? plainText : languageOf(path);
  return { language, tag: tagOf(language) };
}

/** Whether the review that made `recorded` took the file for a test, and so noted none of its exports and imports. */
export function wasReviewedAsTest(path: string, recorded = ""): boolean {
  return recorded.startsWith(SHARED_TAG) && TESTS_IN_SHARED_TAG.test(path);
}

export function isComparable(recorded: string): boolean {
  return [SHARED_TAG, ...[...LANGUAGES, plainText].map(tagOf)].some((tag) => recorded.startsWith(tag));
}

/** A fingerprint made by a method that cmap does not have says nothing about the code. */
export function hasChanged(recorded: string, now: string): boolean {
  return recorded !== now && isComparable(recorded);
}

/** Fingerprints a text as {@link methodFor} says. Syntax nested too deep for the stack is read as plain text. */
export async function fingerprintsOf(path: string, text: string, recorded?: string): Promise<Outline> {
  const { language, tag } = methodFor(path, recorded);
  const [parser, fallback] = [await language.loadParser(), await plainText.loadParser()];
  let parsed: Outline | undefined;
  function ask<T>(question: (outline: Outline) => T): T {
    try {
      return question((parsed ??= parser.outline(path, text, tag)));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return question(fallback.outline(path, text, tag));
    }
  }
  return {
    surface: () => ask((outline) => outline.surface()),
    symbols: (name) => ask((outline) => mergeTwins(tag, outline.symbols(name))),
    constants: (symbol, overload) => ask((outline) => outline.constants(symbol, overload)),
    holdings: (word) => ask((outline) => outline.holdings(word)),
    bindings: (name) => ask((outline) => outline.bindings(name)),
  };
}
