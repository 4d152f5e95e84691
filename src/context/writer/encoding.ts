import { isUtf8 } from "node:buffer";
import { diffArrays } from "diff";
import { CmapError } from "../../platform/errors.js";
import { decodeRaw, decodeText, encodeRaw, encodingOf, requireText } from "../../platform/text.js";
import { trustOf } from "../layout.js";

const LINE_END = /\r\n|\r|\n/g;
const UTF8_OR_STRAY = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
const STRAY = /([\udc80-\udcff])/u;
const standIn = (byte: number): string => String.fromCharCode(0xdc00 + byte);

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

/** Encodes `\n` text the way `original` was: the same BOM, encoding and line ends. Refuses to change invalid text. */
export function encodeLike(original: Buffer | undefined, text: string, path: string): Buffer {
  if (!original) return Buffer.from(text);
  if (text === decodeText(original)) return original;
  if (trustOf(path) !== "generated") requireText(original, path);
  return encodeRaw(restoreLineEnds(decodeRaw(original), text), original);
}

/** Reads UTF-8, and asks `stray` for each byte that is no part of a character. */
export function decodeUtf8With(bytes: Buffer, stray: (byte: number) => string): string {
  return bytes.toString("latin1").replace(UTF8_OR_STRAY, (match) => {
    const piece = Buffer.from(match, "latin1");
    return isUtf8(piece) ? piece.toString() : [...piece].map(stray).join("");
  });
}

/** As `decodeText`, for lines that are moved unread: a stray byte becomes a lone surrogate, which no valid text holds. */
export function decodeVerbatim(bytes: Buffer): string {
  if (isUtf8(bytes) || encodingOf(bytes) !== "utf-8") return decodeText(bytes);
  return decodeUtf8With(bytes, standIn)
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n");
}

/** As {@link encodeLike}, for text from {@link decodeVerbatim}: each stray byte is written back as it was. */
export function encodeVerbatim(original: Buffer | undefined, text: string, path: string): Buffer {
  if (original && encodingOf(original) !== "utf-8") {
    if (!STRAY.test(text)) return encodeLike(original, text, path);
    const message = "This file is UTF-16, which cannot hold bytes that are not text.";
    throw new CmapError({ code: "bad-encoding", message, path, fix: "Convert their file with `cmap migrate` first." });
  }
  const raw = original ? decodeUtf8With(original, standIn) : "";
  const parts = restoreLineEnds(raw, raw.startsWith("\uFEFF") ? `\uFEFF${text}` : text).split(STRAY);
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) & 0xff) : Buffer.from(part))));
}
