import matter from "gray-matter";
import { CmapError } from "../../platform/errors.js";
import { lineAt } from "../../platform/text.js";

export interface FrontMatter {
  /** The text up to the closing `---`, with the opening one blanked, so that offsets and lines are the doc's. */
  yaml: string;
  /** The offset of the first character after the closing line. */
  bodyStart: number;
}

/** Finds a doc's front matter. Only YAML is accepted: gray-matter would run `---js`. */
export function splitFrontMatter(text: string, path: string): FrontMatter | undefined {
  const start = text.length - text.trimStart().length;
  const opening = /^---(?!-)([^\n]*)(\n|$)/.exec(text.slice(start));
  if (!opening) return undefined;
  const place = { code: "bad-front-matter", path, line: lineAt(text, start) };
  if (!/^(ya?ml)?$/i.test(opening[1]?.trim() ?? "")) {
    const message = `Front matter opened with "${opening[0].trim().slice(0, 20)}" is refused; only YAML is read.`;
    throw new CmapError({ ...place, message, fix: "Open it with a bare --- line and write YAML." });
  }
  // gray-matter only finds the end here, and takes quadratic time on blank lines, so it is shown none.
  const rest = text.slice(start + opening[0].length).replace(/\s(?!---)/g, ".");
  // Passing options turns off gray-matter's cache, which hides errors. The YAML is parsed later, with lines.
  const { matter: raw } = matter(`---\n${rest}`, { engines: { yaml: () => ({}) } });
  const end = start + opening[0].length + raw.length;
  const closing = /^---+[ \t]*(\n|$)/.exec(text.slice(end));
  if (!closing) {
    throw new CmapError({ ...place, message: "Front matter is never closed.", fix: "End it with a line of ---." });
  }
  const blanked = text.slice(0, start + opening[0].length).replace(/[^\n]/g, " ");
  return { yaml: blanked + text.slice(blanked.length, end), bodyStart: end + closing[0].length };
}
