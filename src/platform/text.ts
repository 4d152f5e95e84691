import { isUtf8 } from "node:buffer";

export type Encoding = "utf8" | "utf8-bom" | "utf16le" | "utf16be" | "latin1";

export function encodingOf(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf16be";
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf8-bom";
  // Latin-1 maps every byte to a character, so an edit loses nothing of a file in a legacy code page.
  return isUtf8(bytes) ? "utf8" : "latin1";
}

/** The text without its BOM, with line ends as they are. */
export function decodeRaw(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  if (encoding === "utf8" || encoding === "latin1") return bytes.toString(encoding);
  if (encoding === "utf8-bom") return bytes.toString("utf8", 3);
  const units = Buffer.from(bytes.subarray(2, bytes.length - (bytes.length % 2)));
  return (encoding === "utf16be" ? units.swap16() : units).toString("utf16le");
}

/** The text as every reader sees it: no BOM, and `\n` line ends. */
export function decodeText(bytes: Buffer): string {
  return decodeRaw(bytes).replace(/\r\n?/g, "\n");
}

export function encodeText(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf8" || encoding === "latin1") return Buffer.from(text, encoding);
  if (encoding === "utf8-bom") return Buffer.from(`\uFEFF${text}`);
  const units = Buffer.from(`\uFEFF${text}`, "utf16le");
  return encoding === "utf16be" ? units.swap16() : units;
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** One line of at most `max` characters, with `…` where it was cut. */
export function clip(text: string, max: number): string {
  const line = oneLine(text);
  return line.length <= max ? line : `${line.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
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
