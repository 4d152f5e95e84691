// An agent's quote counts only if it is there.
import { isAbsolute, relative } from "node:path";
import type { Quote } from "../../inbox/change.js";
import { readSource, realPath } from "../../platform/files.js";
import { git } from "../../platform/git.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { normalisePath } from "../../platform/paths.js";
import { redact } from "../../platform/redact.js";
import { isUnspaced } from "../../platform/terms.js";
import { oneLine, clip } from "../../platform/text.js";

/** Shorter than this, words are found anywhere and show nothing. */
const SHORTEST_QUOTE = 8;
const COMMIT = /^(?:commit )?([0-9a-f]{7,64})$/i;

/** A line without what a comment, a list or a diff puts before its words, and with plain quotation marks. */
function bare(line: string): string {
  const words = line.replace(/^[\s+]*(\/\/[/!]?|\/\*+|\*+(?= |$)|#+(?= |$)|--|[->])?|\*\/\s*$/g, "");
  return oneLine(words.normalize("NFKC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"'));
}

/** The line at which each occurrence of the quote starts, however either is wrapped. */
function linesOf(quote: string, text: string): number[] {
  const squeezed = (lines: string[]): string[] => lines.map((line) => line.replace(/\s/g, ""));
  const [wanted, lines] = [quote.split("\n"), text.split("\n")];
  const asTyped = { wanted: squeezed(wanted).join(""), lines: squeezed(lines) };
  const asWords = { wanted: squeezed(wanted.map(bare)).join(""), lines: squeezed(lines.map(bare)) };
  return [asWords, asTyped].flatMap((form) => {
    const whole = form.lines.join("");
    let start = 0;
    return form.lines.flatMap((line, at) => {
      const found = form.wanted
        ? whole.slice(start, start + line.length + form.wanted.length).indexOf(form.wanted)
        : -1;
      start += line.length;
      return found >= 0 && found < line.length ? at + 1 : [];
    });
  });
}

/** An agent may have been shown the text with its secrets masked. */
function linesOfShown(quote: string, text: string): number[] {
  const lines = linesOf(quote, text);
  return lines.length > 0 ? lines : linesOf(quote, redact(text));
}

/**
 * Gives a checker that answers with the quote under its exact source, or with why it is refused. A patch holds every
 * one of its own quotes, so a file with the text of `patch` is no source.
 */
export function quoteChecker(root: string, patch: string): (quote: Quote) => Quote | string {
  let files: Set<string> | undefined;
  const isShared = (path: string): boolean =>
    (files ??= new Set(listProjectFiles(root).map((file) => file.path))).has(path);
  return ({ source, text }) => {
    const missing = `the quote "${clip(text, 60)}" is not in ${source}`;
    if (text.replace(/\s/g, "").length < (isUnspaced(text) ? SHORTEST_QUOTE / 2 : SHORTEST_QUOTE))
      return `the quote "${text}" is too short to show anything`;
    const [, typed = source, line] = /^(.+?)(?::|#L)(\d+)(?:[-:]L?\d+)?$/.exec(source.trim()) ?? [];
    const path = normalisePath(isAbsolute(typed) ? relative(realPath(root), realPath(typed)) : typed.trim());
    if (isShared(path)) {
      const held = readSource(root, path) ?? "";
      if (oneLine(held) === oneLine(patch)) return `${path} is this patch, and no evidence for it`;
      const distance = (at: number): number => Math.abs(at - Number(line ?? 0));
      const [nearest] = linesOfShown(text, held).sort((a, b) => distance(a) - distance(b));
      return nearest ? { source: `${path}:${nearest}`, text } : missing;
    }
    const hash = COMMIT.exec(source.trim())?.[1];
    const shown =
      hash &&
      git(root, [
        "show",
        "--no-ext-diff",
        "--no-textconv",
        "--no-show-signature",
        "--no-color",
        "--format=%H%n%B",
        `${hash}^{commit}`,
        "--",
      ]);
    if (!shown) return `"${clip(source, 80)}" is neither a commit nor a file that git would share`;
    return linesOfShown(text, shown).length > 0 ? { source: shown.slice(0, 10), text } : missing;
  };
}

/** A quote's source as a fact's `Source`: a line number would soon be wrong. */
export function sourceNamedBy({ source }: Quote): string {
  return COMMIT.test(source) ? `commit ${source}` : source.replace(/:\d+$/, "");
}
