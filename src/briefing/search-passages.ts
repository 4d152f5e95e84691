import { PATHS } from "../context/layout.js";
import type { ModuleDoc, Section } from "../context/model.js";
import { parseDocument, sectionsOf } from "../context/syntax/document.js";
import { splitFrontMatter } from "../context/syntax/front-matter.js";
import { plainSections } from "../context/syntax/plain-sections.js";
import { CmapError } from "../platform/errors.js";
import { isWithin } from "../platform/paths.js";
import { lineAt } from "../platform/text.js";

export type Passage = Pick<Section, "heading" | "line" | "endLine" | "text">;

interface Cut {
  aliases?: Passage;
  sections: Passage[];
}

function wholeFile(text: string): Passage[] {
  return [{ heading: "", line: 1, endLine: text.split("\n").length, text }];
}

function parsedPassages(text: string, path: string): Cut {
  const { yaml = "", bodyStart = 0 } = splitFrontMatter(text, path) ?? {};
  const body = text.slice(0, bodyStart).replace(/[^\n]/g, "") + text.slice(bodyStart);
  const sections = /name|aliases|tags/i.test(yaml) ? undefined : plainSections(body);
  if (sections) return { sections };
  const doc = parseDocument(text, path);
  const names = ["name", "aliases", "tags"].flatMap((key) => doc.front.label(key) ?? []).join(", ");
  const line = doc.front.lineOf("aliases");
  return { aliases: { heading: "Aliases", line, endLine: line, text: names }, sections: sectionsOf(doc) };
}

/** The store has parsed it already. */
function modulePassages({ id, name, aliases, tags, sections }: ModuleDoc, text: string): Cut {
  const line = lineAt(text, Math.max(0, text.search(/^aliases\s*:/im)));
  const names = [...(name === id ? [] : [name]), ...aliases, ...tags].join(", ");
  return { aliases: { heading: "Aliases", line, endLine: line, text: names }, sections };
}

function markdownPassages(text: string, path: string, module?: ModuleDoc): Passage[] {
  try {
    const { aliases, sections } = module ? modulePassages(module, text) : parsedPassages(text, path);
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
export function passagesOf(text: string, path: string, module?: ModuleDoc): Passage[] {
  // The fence that ends an audit record is its reverse patch, which only repeats the docs.
  if (isWithin(path, PATHS.audit)) return markdownPassages(text.split("\n```json\n")[0] ?? "", path);
  if (/\.md$/i.test(path)) return markdownPassages(text, path, module);
  if (path.endsWith(".jsonl"))
    return text
      .split("\n")
      .flatMap((row, at) => (row.trim() ? [{ heading: "", line: at + 1, endLine: at + 1, text: wordsIn(row) }] : []));
  return wholeFile(path.endsWith(".json") ? wordsIn(text) : text);
}
