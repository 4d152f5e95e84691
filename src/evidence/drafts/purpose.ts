// A purpose is the project's own words or nothing.
import { toString } from "mdast-util-to-string";
import { parseMarkdown, startLine } from "../../context/syntax/markdown.js";
import { unlessRefused } from "../../platform/errors.js";
import { readSource } from "../../platform/files.js";
import { readManifest } from "../../platform/manifest.js";
import { unique } from "../../platform/order.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { oneLine } from "../../platform/text.js";
import type { Area } from "./areas.js";
import type { Codebase } from "./codebase.js";
import { isEntry, isSourceRoot, stemOf } from "./conventions.js";
import { fileComment } from "./file-comment.js";

export interface Quotation {
  purpose: string;
  /** A path, with its line where that is known. */
  purposeSource: string;
}

const LONGEST = 240;
/** How much of a file is read, in characters. */
const HEAD = 4000;
/** Notices, directives and set-up steps, which say nothing of what the code is for. */
const NO_PURPOSE =
  /copyright|licen[sc]e|spdx|eslint|@ts-|prettier-|biome-|do not edit|generated|bootstrapped|is built (using|with)|\btodo\b|https?:|\bsee\b|^(to|please|run|first|note|install|how to|you|based on)\b|[:?]$|\p{Cc}|\p{Cf}/iu;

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
function fromMarkdown(codebase: Codebase, path: string | undefined): Quotation | undefined {
  if (!path) return undefined;
  const text = (readSource(codebase.root, path) ?? "").slice(0, HEAD);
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
  const text = (readSource(codebase.root, path) ?? "").slice(0, HEAD);
  const comment = fileComment(text);
  if (comment) return quote(comment.prose, `${path}:${comment.line}`);
  // A Rust module may keep its doc comment in a Markdown file.
  const included = /^#!\[doc = include_str!\("([^"]+\.md)"\)\]/m.exec(text)?.[1];
  const doc = included && normalisePath(`${parentOf(path)}/${included}`);
  return doc && codebase.index.paths.includes(doc) ? fromMarkdown(codebase, doc) : undefined;
}

/** The files whose leading comment speaks for a folder, the likeliest first. */
function leadingFiles({ home, files }: Area): string[] {
  const entries = files.filter((file) => {
    const isAtTop = parentOf(file) === home || (isSourceRoot(parentOf(file)) && parentOf(parentOf(file)) === home);
    return file === `${home}.rs` || (isAtTop && (isEntry(file) || stemOf(file) === nameOf(home)));
  });
  const classes = files.filter((file) => file.endsWith(".java") && nameOf(file) !== "module-info.java");
  const packageInfos = classes.filter(
    (file) =>
      nameOf(file) === "package-info.java" &&
      (parentOf(file) === home || classes.every((one) => isWithin(one, parentOf(file)))),
  );
  // Any file of a Go package may carry its comment.
  const go = files.filter((file) => file.endsWith(".go") && parentOf(file) === home);
  return unique([...packageInfos, ...go.filter((file) => nameOf(file) === "doc.go"), ...entries, ...go]);
}

/** What the area's manifest, README or leading doc comment says of it. */
export function purposeOf(codebase: Codebase, area: Area): Quotation | undefined {
  const { home, kind, name, files } = area;
  if (name !== undefined && (kind === "aside" || files[0] !== home || files.length > 1)) return undefined;
  if (files.includes(home)) return fromComment(codebase, home);
  // What the project says of itself is not true of a few small folders that no other module took.
  const isLeftover = home === "." && !files.some((file) => parentOf(file) === ".");
  if (isLeftover && 2 * files.length < codebase.product.length) return undefined;
  const isMain = kind === "folder" && parentOf(home) === "." && isSourceRoot(home);
  const readme = codebase.index.paths.find((file) => /(^|\/)readme\.md$/i.test(file) && parentOf(file) === home);
  return (
    fromManifest(codebase, isMain ? "." : home) ??
    fromMarkdown(codebase, readme) ??
    leadingFiles(area)
      .map((file) => fromComment(codebase, file))
      .find(Boolean)
  );
}
