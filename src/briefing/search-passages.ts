import { PATHS } from "../context/layout.js";
import type { Section } from "../context/model.js";
import { parseDocument, sectionsOf } from "../context/syntax/document.js";
import { splitFrontMatter } from "../context/syntax/front-matter.js";
import { plainSections } from "../context/syntax/plain-sections.js";
import { CmapError } from "../platform/errors.js";
import { isWithin } from "../platform/paths.js";

export type Passage = Pick<Section, "heading" | "line" | "endLine" | "text">;

function wholeFile(text: string): Passage[] {
  return [{ heading: "", line: 1, endLine: text.split("\n").length, text }];
}

function parsedPassages(text: string, path: string): { aliases?: Passage; sections: Passage[] } {
  const { yaml = "", bodyStart = 0 } = splitFrontMatter(text, path) ?? {};
  const body = text.slice(0, bodyStart).replace(/[^\n]/g, "") + text.slice(bodyStart);
  const sections = /name|aliases|tags/i.test(yaml) ? undefined : plainSections(body);
  if (sections) return { sections };
  const doc = parseDocument(text, path);
  const names = ["name", "aliases", "tags"].flatMap((key) => doc.front.label(key) ?? []).join(", ");
  const line = doc.front.lineOf("aliases");
  return { aliases: { heading: "Aliases", line, endLine: line, text: names }, sections: sectionsOf(doc) };
}

function markdownPassages(text: string, path: string): Passage[] {
  try {
    const { aliases, sections } = parsedPassages(text, path);
    // A decision may be all title.
    return [
      ...(aliases?.text ? [aliases] : []),
      ...sections.filter((section) => section.text || sections.length === 1),
    ];
  } catch (error) {
    // A doc that does not parse can still be found.
    if (error instanceof CmapError) return wholeFile(text);
    throw error;
  }
}

const BOOKKEEPING = /^(schema|id|fingerprint|createdAt|version|source|risk)$/;

function wordsIn(json: string): string {
  const words: string[] = [];
  try {
    JSON.parse(
      json,
      (key, value: unknown) => (typeof value === "string" && !BOOKKEEPING.test(key) && words.push(value), value),
    );
  } catch {
    return json;
  }
  return [...new Set(words)].join("\n");
}

/** Cuts a file of `.context/` into what a search can return. */
export function passagesOf(text: string, path: string): Passage[] {
  // The fence that ends an audit record is its reverse patch, which only repeats the docs.
  if (isWithin(path, PATHS.audit)) return markdownPassages(text.split("\n```json\n")[0] ?? "", path);
  if (/\.md$/i.test(path)) return markdownPassages(text, path);
  if (path.endsWith(".jsonl"))
    return text
      .split("\n")
      .flatMap((row, at) => (row.trim() ? [{ heading: "", line: at + 1, endLine: at + 1, text: wordsIn(row) }] : []));
  return wholeFile(path.endsWith(".json") ? wordsIn(text) : text);
}
