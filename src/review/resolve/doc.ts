// Merges a Markdown doc: its front matter by key, and its body by section and fact.
import { PATHS, trustOf } from "../../context/layout.js";
import { parseDocument } from "../../context/syntax/document.js";
import { splitFrontMatter } from "../../context/syntax/front-matter.js";
import { isWithin } from "../../platform/paths.js";
import { clip } from "../../platform/text.js";
import { mergeBlocks, type OnClash } from "./blocks.js";
import { withMarkers } from "./markers.js";
import {
  flatten,
  isLeaf,
  outlineOf,
  pairKey,
  splitMarker,
  TITLE,
  wordsOf,
  type Block,
  type Outline,
} from "./outline.js";
import { mergeSettings } from "./settings.js";
import { each, pick, type Remarks, type Three } from "./three-way.js";
import { mergeFact, mergeRow } from "./wordings.js";

interface Version extends Outline {
  /** The front matter between its two lines of dashes. */
  yaml: string;
  /** The blank lines above the body. */
  lead: string;
}

function versionOf(text: string, path: string): Version {
  const front = splitFrontMatter(text, path);
  const lead = /^\n*/.exec(text.slice(front?.bodyStart ?? 0))?.[0] ?? "";
  return { ...outlineOf(parseDocument(text, path), text), yaml: front?.yaml.replace(/^\s*\n/, "") ?? "", lead };
}

const quoted = (text: string): string => `"${clip(splitMarker(text).wording, 120)}"`;

function clashesIn(path: string, remarks: Remarks): OnClash {
  const isReviewed = trustOf(path) === "canonical";
  return (block, given) => {
    const texts = { base: "", ...given };
    const { ours, theirs } = texts;
    // A module's title follows its id, and any other heading here is the same words in another style.
    if (block.kind === "heading" && block.key === TITLE && isWithin(path, PATHS.modules)) return ours;
    if (!isLeaf(block) && block.key !== TITLE && texts.base === "") return ours;
    const merged = block.kind === "row" ? mergeRow(texts, block) : mergeFact(texts);
    if (merged !== undefined) return merged;
    if (!isReviewed) return isLeaf(block) ? [ours, theirs].join(block.kind === "prose" ? "\n\n" : "\n") : ours;
    remarks.conflicts.push(
      `Two wordings${texts.base && ` of ${quoted(texts.base)}`}: ${quoted(ours)} and ${quoted(theirs)}.`,
    );
    return withMarkers(ours, theirs);
  };
}

function bodyText(blocks: Block[], { base, ours, theirs }: Three<Version>): string {
  const all = flatten(blocks);
  const parts = all.map(({ kind, text }, at) => {
    const above = all[at - 1];
    if (!above) return text;
    const key = pairKey(above.text, text);
    const isTight = kind === "row" || (kind === "item" && above.kind === "item");
    return (ours.gaps.get(key) ?? theirs.gaps.get(key) ?? base.gaps.get(key) ?? (isTight ? "\n" : "\n\n")) + text;
  });
  return parts.length > 0 ? `${parts.join("")}\n` : "";
}

/** Throws if one of the versions cannot be read. */
export function mergeDocText(texts: Three<string>, path: string, remarks: Remarks): string {
  const versions = each(texts, (text) => versionOf(text, path));
  const yaml = mergeSettings(
    each(versions, (version) => version.yaml),
    path,
    remarks,
  );
  const blocks = mergeBlocks(
    each(versions, (version) => version.blocks),
    clashesIn(path, remarks),
  );
  const lead = pick(
    each(versions, (version) => version.lead),
    () => versions.ours.lead,
  );
  return (yaml && `---\n${yaml}\n---\n`) + lead + bodyText(blocks, versions);
}

/** What a doc's later version says that the earlier does not, each in quotes. */
export function additionsTo(earlier: string, later: string, path: string): string[] {
  const leaves = (text: string): Block[] => flatten(versionOf(text, path).blocks).filter(isLeaf);
  const known = new Set(leaves(earlier).map(({ text }) => wordsOf(text)));
  return leaves(later).flatMap(({ text }) => (known.has(wordsOf(text)) ? [] : quoted(text)));
}
