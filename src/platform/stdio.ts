// Standard streams by descriptor: touching `process.stdout` or `process.stdin` loads 5 ms of stream code.
import { fstatSync, readSync, writeSync } from "node:fs";
import { systemCode } from "./errors.js";
import { tooLarge } from "./limits.js";
import { decodeText, type Decode } from "./text.js";

/** All of standard input, refused as soon as it passes `limit`. */
export function readStdin(what: string, limit: number, decode: Decode = decodeText): string {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= limit;) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    try {
      const count = readSync(0, chunk);
      if (count === 0) return decode(Buffer.concat(chunks));
      chunks.push(chunk.subarray(0, count));
      size += count;
    } catch (error) {
      if (systemCode(error) === "EOF") return decode(Buffer.concat(chunks));
      if (systemCode(error) !== "EAGAIN") throw error;
      pause();
    }
  }
  throw tooLarge(what, limit);
}

/** Waits a moment, as for a non-blocking pipe. */
export function pause(ms = 2): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

export function isTerminal(fd: 0 | 1 | 2): boolean {
  return fstatSync(fd).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(fd);
}

/** Writes to stdout (1) or stderr (2). A reader that has gone, as `head` does, is no error. */
export function print(fd: 1 | 2, text: string): void {
  // A Windows console needs Node's own conversion to UTF-16.
  if (process.platform === "win32" && isTerminal(fd))
    return void (fd === 1 ? process.stdout : process.stderr).write(text);
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length;) {
    try {
      at += writeSync(fd, bytes, at);
    } catch (error) {
      if (["EPIPE", "ECONNRESET", "EOF"].includes(systemCode(error) ?? "")) return;
      if (systemCode(error) !== "EAGAIN") throw error;
      pause();
    }
  }
}
