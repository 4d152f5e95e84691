import type { Declaration } from "../../languages/model.js";
import type { Section } from "./file-index.js";

/** A function of more lines than this is a namespace in effect, and what it declares stands alone. */
const LONGEST_WHOLE = 150;
const MOST_SECTIONS = 10_000;

/** In source order, so a holder comes before what it holds. */
export function sectionsAmong(declarations: Declaration[]): Section[] {
  const sections: Section[] = [];
  const holders: Section[] = [];
  for (const { name, kind, line, endLine } of declarations.slice(0, MOST_SECTIONS)) {
    while ((holders.at(-1)?.endLine ?? Infinity) < line) holders.pop();
    const holder = holders.at(-1);
    if (holder?.kind === "function" && holder.endLine - holder.line < LONGEST_WHOLE) continue;
    const sort = kind === "class" || kind === "function" ? kind : "variable";
    const section: Section = { name, holder: holder?.name ?? "", kind: sort, line, endLine };
    holders.push(section);
    sections.push(section);
  }
  return sections;
}

/** Each section's own text. */
export function textsOf(sections: Section[], text: string): string[] {
  const lines = text.split("\n");
  const owners = new Int32Array(lines.length).fill(-1);
  sections.forEach(({ line, endLine }, at) => owners.fill(at, line - 1, endLine));
  const own = sections.map((): string[] => []);
  lines.forEach((line, at) => own[owners[at] as number]?.push(line));
  return own.map((each) => each.join("\n"));
}
