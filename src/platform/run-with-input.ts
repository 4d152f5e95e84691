// Codex's sandbox denies `shutdown`, so a child fed by `spawnSync({ input })` never sees the end of its input.
import { spawnSync, type SpawnSyncOptions, type SpawnSyncReturns } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { invocationOf } from "./programs.js";

export type RunOptions = Pick<SpawnSyncOptions, "cwd" | "env" | "maxBuffer" | "timeout" | "windowsVerbatimArguments">;

/** Linux takes 128 KiB in one argument, and a character is at most five bytes once escaped. */
const ARGUMENT = /[^]{1,25000}/gu;

/** An open file that holds the text and has no name left. Undefined where the temporary folder takes no file. */
function namelessFile(text: string): number | undefined {
  const file = path.join(os.tmpdir(), `cmap-input-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    try {
      fs.writeFileSync(file, text, { flag: "wx", mode: 0o600 });
      return fs.openSync(file, "r");
    } finally {
      fs.unlinkSync(file);
    }
  } catch {
    return undefined;
  }
}

/** The arguments that make `sh` pipe the text to the command. This needs no disk, but takes only a megabyte or so. */
function pipeline(command: string[], text: string): string[] {
  // No argument can hold a NUL, so `%b` makes it from an escape.
  const pieces = (text.match(ARGUMENT) ?? []).map((piece) => piece.replaceAll("\\", "\\\\").replaceAll("\0", "\\0000"));
  const references = pieces.map((_, at) => `"\${${at + 1}}"`).join(" ");
  return ["-c", `printf %b ${references} | { shift ${pieces.length}; exec "$@"; }`, "sh", ...pieces, ...command];
}

/** Runs a program to its end, with `input` as its standard input. */
export function runWithInput(
  program: string,
  args: string[],
  input: string | undefined,
  options: RunOptions,
): SpawnSyncReturns<Buffer> {
  const run = (name: string, words: string[], stdin: number | "ignore"): SpawnSyncReturns<Buffer> => {
    const call = invocationOf(name, words, options.env);
    return spawnSync(call.file, call.args, {
      ...options,
      ...call.options,
      stdio: [stdin, "pipe", "pipe"],
      windowsHide: true,
    });
  };
  if (!input) return run(program, args, "ignore");
  const descriptor = namelessFile(input);
  if (descriptor === undefined) return run("/bin/sh", pipeline([program, ...args], input), "ignore");
  try {
    return run(program, args, descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
