import matter from "gray-matter";
import { CmapError } from "../../platform/errors.js";
import { lineAt } from "../../platform/text.js";
import { refuseBlankFrontMatter } from "./marks.js";

export interface FrontMatter {
  /** The text up to the closing `---`, with the opening one blanked, so that offsets and lines are the doc's. */
  yaml: string;
  /** The offset of the first character after the closing line. */
  bodyStart: number;
}

/** Any options turn off gray-matter's cache, which hides errors. These engines run nothing: yaml.ts reads the YAML. */
const OPTIONS = { engines: { yaml: () => ({}), javascript: () => ({}) } };

/** Finds a doc's front matter. Only YAML is accepted. */
export function splitFrontMatter(text: string, path: string): FrontMatter | undefined {
  const source = text.trimStart();
  const [opening, language = ""] = /^---(?!-)([^\n]*)/.exec(source) ?? [];
  if (!opening) return undefined;
  const start = text.length - source.length;
  const place = { code: "bad-front-matter", path, line: lineAt(text, start) };
  if (!/^(ya?ml)?$/i.test(language.trim())) {
    const message = `Front matter opened with "${opening.trim().slice(0, 20)}" is refused; only YAML is read.`;
    throw new CmapError({ ...place, message, fix: "Open it with a bare --- line and write YAML." });
  }
  refuseBlankFrontMatter(source, path, place.line);
  const block = matter(`${source}\n`, OPTIONS).matter.replace(/^[^\n]*/, "");
  const yaml = `${text.slice(0, start + opening.length).replace(/[^\n]/g, " ")}${block}\n`;
  const closing = /^---+[ \t]*(\n|$)/.exec(text.slice(yaml.length));
  if (closing) return { yaml, bodyStart: yaml.length + closing[0].length };
  throw new CmapError({ ...place, message: "Front matter is never closed.", fix: "End it with a line of ---." });
}
