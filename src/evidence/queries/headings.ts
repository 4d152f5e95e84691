import type { CodeIndex } from "../../languages/model.js";
import { CmapError, systemCode } from "../../platform/errors.js";
import { FileCache } from "../../platform/file-cache.js";
import { readText } from "../../platform/files.js";
import { LIMITS } from "../../platform/limits.js";
import { fold } from "../../platform/terms.js";
import { oneLine } from "../../platform/text.js";

export interface Heading {
  name: string;
  depth: number;
  line: number;
  /** The end of its section, subsections included. */
  endLine: number;
}

export function isMarkdown(path: string): boolean {
  return /\.(md|mdx|markdown)$/i.test(path);
}

export async function headingsOf(root: string, path: string): Promise<Heading[]> {
  const { parseMarkdown, sourceOf, startLine } = await import("../../context/syntax/markdown.js");
  const typed = readText(`${root}/${path}`, LIMITS.document, path) ?? "";
  // Front matter would read as a rule and a heading.
  const text = typed.replace(/^\s*---.*\n[^]*?\n---[ \t]*(?=\n|$)/, (block) => block.replace(/.+/g, ""));
  const headings = parseMarkdown(text, path).children.filter((node) => node.type === "heading");
  const lastLine = text.trimEnd().split("\n").length;
  return headings.map((node, at) => {
    let next = at + 1;
    while ((headings[next]?.depth ?? 0) > node.depth) next++;
    const following = headings[next];
    const name = oneLine(node.children.map((child) => sourceOf(text, child)).join("")).replace(
      /\[([^\]]*)\]\([^)]*\)/g,
      "$1",
    );
    return { name, depth: node.depth, line: startLine(node), endLine: following ? startLine(following) - 1 : lastLine };
  });
}

/** Whether a line that looks like a heading holds one of the stems, whose last letter stemming may have changed. */
function mayMatch(text: string, terms: string[]): boolean {
  const lines = fold(text.match(/^ {0,3}#.*|^.+(?=\n {0,3}[=-]+[ \t]*$)/gm)?.join("\n") ?? "").toLowerCase();
  return terms.some((term) => lines.includes(term.length > 3 ? term.slice(0, -1) : term));
}

/** The headings of the Markdown files that may match, other than change logs. Parsing is slow, so each is kept. */
export async function headingsNear({ root, paths }: CodeIndex, terms: string[]): Promise<Map<string, Heading[]>> {
  const cache = new FileCache(root, "code-headings");
  const found = new Map<string, Heading[]>();
  for (const path of paths.filter((each) => isMarkdown(each) && !/(^|\/)change(log|s)[^/]*$/i.test(each))) {
    try {
      const text = readText(`${root}/${path}`) ?? "";
      if (mayMatch(text, terms)) found.set(path, await cache.ofText(path, text, () => headingsOf(root, path)));
    } catch (error) {
      // One oversized or unreadable document is no reason to refuse a search.
      if (!(error instanceof CmapError) && !systemCode(error)) throw error;
    }
  }
  cache.save();
  return found;
}
