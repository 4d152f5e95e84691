import { diffArrays } from "diff";
import { CmapError } from "../../platform/errors.js";
import { decodeRaw, encodeText, encodingOf } from "../../platform/text.js";

const LINE_END = /\r\n|\r|\n/g;

/** In a file with mixed line ends, each line that stays keeps its own. */
function restoreLineEnds(original: string, text: string): string {
  const ends = original.match(LINE_END) ?? [];
  const usual = ends[0] ?? "\n";
  if (ends.every((end) => end === usual)) return usual === "\n" ? text : text.replaceAll("\n", usual);
  const lines: string[] = [];
  const newEnds: string[] = [];
  let old = 0;
  for (const { value, added, removed } of diffArrays(original.split(LINE_END), text.split("\n"))) {
    for (const line of value) {
      if (!removed) lines.push(line);
      if (!removed) newEnds.push((added ? newEnds.at(-1) : ends[old]) ?? usual);
      if (!added) old++;
    }
  }
  return lines.map((line, at) => line + (at < lines.length - 1 ? newEnds[at] : "")).join("");
}

/** Encodes `\n` text the way `original` was: the same BOM, encoding and line ends. */
export function encodeLike(original: Buffer | undefined, text: string, path: string): Buffer {
  if (!original) return Buffer.from(text);
  const encoding = encodingOf(original);
  if (encoding === "latin1" && /[\u0100-\uffff]/.test(text)) {
    const message = "This file is not UTF-8, and its encoding cannot hold the new text.";
    throw new CmapError({ code: "bad-encoding", message, path, line: 1, fix: "Save it as UTF-8 and try again." });
  }
  return encodeText(restoreLineEnds(decodeRaw(original), text), encoding);
}
