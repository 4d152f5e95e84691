// The records that cmap writes by the thousand are plain headings and list items, and the Markdown parser takes a
// millisecond for each.
import type { Section } from "../model.js";
import { isPlaceholder } from "./document.js";
import { unescapeBlock } from "./escape.js";

/** What can make a heading of another line, or hide one: a fence, an underline, HTML, a table, an escape. */
const NEEDS_PARSER = /```|~~~|<!--|^[ \t]*(?:<|[-=|:][-=|: \t]*$)|^[ \t]+#|^#+(?:\t|[ \t]*$)|^#.*(?:\\|``)|^#.* #+ *$/m;
const HEADING = /^(##?) +(.*)/;

/** The same cuts as `sectionsOf`, for Markdown with no front matter. Undefined where only the parser can tell. */
export function plainSections(body: string): Section[] | undefined {
  if (NEEDS_PARSER.test(body)) return undefined;
  const sections: Section[] = [];
  body.split("\n").forEach((line, at) => {
    if (!line.trim()) return;
    const [, marks, heading = ""] = HEADING.exec(line) ?? [];
    let section = sections.at(-1);
    if (marks || !section) {
      const words = heading
        .replace(/`([^`]+)`/g, "$1")
        .replace(/\s+/g, " ")
        .trim();
      sections.push((section = { heading: words, depth: marks?.length ?? 1, line: at + 1, endLine: at + 1, text: "" }));
    }
    section.endLine = at + 1;
    if (!marks && !isPlaceholder(line)) section.text += `${section.text && "\n"}${line}`;
  });
  return sections.map((section) => ({ ...section, text: unescapeBlock(section.text) }));
}
