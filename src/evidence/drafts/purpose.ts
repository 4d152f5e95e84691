// A purpose is the project's own words or nothing.
import { toString } from "mdast-util-to-string";
import { parseMarkdown, startLine } from "../../context/syntax/markdown.js";
import { unlessRefused } from "../../platform/errors.js";
import { readSource } from "../../platform/files.js";
import { readManifest } from "../../platform/manifest.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { lineAt, oneLine } from "../../platform/text.js";
import type { Area } from "./areas.js";
import type { Codebase } from "./codebase.js";
import { isEntry, isSourceRoot, stemOf } from "./conventions.js";

export interface Quotation {
  purpose: string;
  /** A path, with its line where that is known. */
  purposeSource: string;
}

const LONGEST = 240;
const README_HEAD = 4000;
/** Notices, directives and set-up steps, which say nothing of what the code is for. */
const NO_PURPOSE =
  /copyright|licen[sc]e|spdx|eslint|@ts-|prettier-|biome-|do not edit|generated|bootstrapped|is built (using|with)|\btodo\b|https?:|\bsee\b|^(to|please|run|first|note|install|how to|you|based on)\b|[:?]$|\p{Cc}|\p{Cf}/iu;

/** The ways in which a comment at the top of a file speaks for the whole file. */
const FILE_COMMENTS = [
  /^(?:#!.*\n)?\s*\/\*\*((?:(?!\*\/)[^])*@(?:module|file|fileoverview|packageDocumentation)\b[^]*?)\*\//d,
  /^(?:#!.*\n)?\s*\/\*\*((?:(?!\*\/)[^])*)\*\/\n(?:\s*\n|import\b)/d,
  /^(?:#.*\n|\n)*r?"""([^]*?)"""/d,
  /^((?:\/\/!.*\n)+)/d,
  /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*(?:@.*\s*)*package [\w.]+;\s*(?:import .*\s*)*$/d,
  /^(\/\/ Package .*\n(?:\/\/.*\n)*)package /dm,
];

/** Whole sentences from the start of a text, if they say something. */
function quote(text: string, purposeSource: string): Quotation | undefined {
  let purpose = "";
  for (const sentence of oneLine(text).split(/(?<=[.!?] |[。！？])(?![a-z])/)) {
    if (purpose.length + sentence.length > LONGEST || NO_PURPOSE.test(sentence.trim())) break;
    purpose += sentence;
  }
  const isSentence = purpose.trim().split(" ").length >= 3 || /[\u3040-\u9fff]{4}/.test(purpose);
  return isSentence ? { purpose: purpose.trim(), purposeSource } : undefined;
}

function fromManifest({ root }: Codebase, folder: string): Quotation | undefined {
  const { description, file = "" } = readManifest(`${root}/${folder}`);
  return description ? quote(description, normalisePath(`${folder}/${file}`)) : undefined;
}

/** The first paragraph of prose, if it comes before the second heading. */
function fromReadme(codebase: Codebase, folder: string): Quotation | undefined {
  const path = codebase.index.paths.find((file) => /(^|\/)readme\.md$/i.test(file) && parentOf(file) === folder);
  if (!path) return undefined;
  const text = (readSource(codebase.root, path) ?? "").slice(0, README_HEAD);
  const body = text.replace(/^---\n[^]*?\n---\n/, (matter) => matter.replace(/.+/g, ""));
  const blocks = unlessRefused(() => parseMarkdown(body, path, { inline: true }).children) ?? [];
  const end = blocks.filter(({ type }) => type === "heading")[1];
  const paragraph = blocks
    .slice(0, end && blocks.indexOf(end))
    .find(
      (node) =>
        node.type === "paragraph" && node.children.some((part) => part.type === "text" && /\p{L}{2}/u.test(part.value)),
    );
  return (
    paragraph &&
    quote(toString(paragraph, { includeImageAlt: false, includeHtml: false }), `${path}:${startLine(paragraph)}`)
  );
}

function fromComment(codebase: Codebase, path: string): Quotation | undefined {
  const text = (readSource(codebase.root, path) ?? "").slice(0, README_HEAD);
  const match = FILE_COMMENTS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!match?.[1]) return undefined;
  const prose = match[1]
    .replace(/^[ \t]*(\*|\/\/!?) ?/gm, "")
    .replace(/\{@\w+ ([^}]*)\}/g, "$1")
    .replace(/@(module\b.*|packageDocumentation|file(overview)?\b|description\b)/g, "")
    .trim()
    .split(/\n\s*\n|(?:^|\n)\s*@/)[0];
  return quote(prose ?? "", `${path}:${lineAt(text, match.indices?.[1]?.[0] ?? 0)}`);
}

/** What the area's manifest, README or leading doc comment says of it. */
export function purposeOf(codebase: Codebase, { home, kind, name, files }: Area): Quotation | undefined {
  if (name !== undefined && (kind === "aside" || files[0] !== home || files.length > 1)) return undefined;
  if (files.includes(home)) return fromComment(codebase, home);
  const isMain = kind === "folder" && parentOf(home) === "." && isSourceRoot(home);
  const leading = files.filter((file) => {
    const isAtTop = parentOf(file) === home || (isSourceRoot(parentOf(file)) && parentOf(parentOf(file)) === home);
    return isAtTop && isWithin(file, home) && (isEntry(file) || stemOf(file) === nameOf(home));
  });
  const packageDocs = codebase.sources.filter(
    (file) => /\/(doc\.go|package-info\.java)$/.test(file) && files.includes(file),
  );
  const topmost = packageDocs.filter(
    (file) =>
      parentOf(file) === home ||
      (file.endsWith(".java") &&
        files.every(
          (one) => !one.endsWith(".java") || one.endsWith("module-info.java") || isWithin(one, parentOf(file)),
        )),
  );
  return (
    fromManifest(codebase, isMain ? "." : home) ??
    fromReadme(codebase, home) ??
    [...topmost, ...leading].map((file) => fromComment(codebase, file)).find(Boolean)
  );
}
