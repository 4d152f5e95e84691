import { isUtf8 } from "node:buffer";
import { CmapError, RESOLVE_FIX, type Diagnostic } from "./errors.js";

export type Decode = (bytes: Buffer, path?: string) => string;

/** UTF-8, unless a BOM says otherwise. */
export function encodingOf(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

export function hasBom(bytes: Buffer): boolean {
  return encodingOf(bytes) !== "utf-8" || bytes.toString("hex", 0, 3) === "efbbbf";
}

/** The text without its BOM, with line ends as they are. What is not valid reads as U+FFFD. */
export function decodeRaw(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** The text as every reader sees it: no BOM, and `\n` line ends. */
export function decodeText(bytes: Buffer): string {
  return decodeRaw(bytes).replace(/\r\n?/g, "\n");
}

/** The inverse of {@link decodeRaw}, with the encoding and BOM of `like`. */
export function encodeRaw(text: string, like: Buffer): Buffer {
  const encoding = encodingOf(like);
  const bytes = Buffer.from(hasBom(like) ? `\uFEFF${text}` : text, encoding === "utf-8" ? encoding : "utf-16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Where the bytes stop being valid text, if they do. */
export function badEncoding(bytes: Buffer, path?: string): (Diagnostic & { level: "warning" }) | undefined {
  const at = isUtf8(bytes) ? -1 : encodeRaw(decodeRaw(bytes), bytes).findIndex((byte, index) => byte !== bytes[index]);
  if (at < 0) return undefined;
  const line = lineAt(decodeText(bytes.subarray(0, at)), at);
  const encoding = encodingOf(bytes).toUpperCase();
  const message = `${path ? "This line" : `Line ${line}`} is not valid ${encoding}, so part of the text cannot be read.`;
  const fix =
    path && encoding === "UTF-8"
      ? `Name its encoding, such as latin1, windows-1252 or gbk: cmap migrate --encoding NAME --apply ${shellQuote(path)}`
      : "Correct the line, and save the text as UTF-8.";
  return { level: "warning", code: "bad-encoding", message, path, line, fix };
}

/** As {@link decodeText}, for text that will be stored, where a character that cannot be read would be lost. */
export function requireText(bytes: Buffer, path?: string): string {
  const problem = badEncoding(bytes, path);
  if (problem) throw new CmapError(problem);
  return decodeText(bytes);
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function splice(text: string, from: number, to: number, insert = ""): string {
  return text.slice(0, from) + insert + text.slice(to);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** One line of at most `max` characters, with `…` where it was cut. */
export function clip(text: string, max: number): string {
  const line = oneLine(text);
  return line.length <= max ? line : `${line.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** A long text without its middle: the first and last `kept` characters, on lines of their own. */
export function bothEnds(text: string, kept: number): string {
  return text.length > 2 * kept ? `${text.slice(0, kept)}\n${text.slice(-kept)}` : text;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** The 1-based line that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** As {@link lineAt}, for many offsets in one text. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/** Safe as one word of a POSIX shell command. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Docs, candidates and commit subjects are other people's text, which must not drive the terminal. */
export function visible(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.replace(/\r(?!\n)|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g, "\uFFFD");
}

export function hasConflictMarkers(text: string): boolean {
  return /^<{7,}( |$)/m.test(text) && /^>{7,}( |$)/m.test(text);
}

/** The error for the conflict marker at `offset`. */
export function openConflict(text: string, offset: number, path: string): CmapError {
  const message = "A merge conflict is still open here.";
  return new CmapError({ code: "merge-conflict", message, path, line: lineAt(text, offset), fix: RESOLVE_FIX });
}

/** For a file of the memory, whose parser would only call it broken, and so invite the choice of one side. */
export function refuseOpenConflict(text: string, path: string): void {
  if (hasConflictMarkers(text)) throw openConflict(text, text.search(/^<{7}/m), path);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
