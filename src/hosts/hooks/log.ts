import fs from "node:fs";
import path from "node:path";
import { PATHS } from "../../context/layout.js";
import type { Diagnostic } from "../../platform/errors.js";
import { readText, statOf } from "../../platform/files.js";
import { tryJson } from "../../platform/record.js";
import { redact } from "../../platform/redact.js";
import { replaceFile } from "../../platform/replace-file.js";
import { clip } from "../../platform/text.js";
import { generatedPath } from "./generated-files.js";

const EVENT_LOG = `${PATHS.generated}/logs/session-events.jsonl`;
export const FAILURE_LOG = `${PATHS.generated}/logs/hook-failures.jsonl`;

/** Past this a log starts again, and the one before it is kept as `.1`. */
const LARGEST_LOG = 256 * 1024;
const LONGEST_VALUE = 300;
const LONGEST_LIST = 20;

export interface Failure extends Diagnostic {
  at: string;
  host?: string;
  event?: string;
}

/** Redacted before it is cut, since half a secret no longer looks like one. */
export function loggable(text: string): string {
  return clip(redact(text.slice(0, 10 * LONGEST_VALUE)), LONGEST_VALUE);
}

function bounded(_key: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.slice(0, LONGEST_LIST) : undefined;
  return typeof value === "string" ? loggable(value) : value;
}

function append(root: string, log: string, entry: object): void {
  const file = generatedPath(root, log);
  if ((statOf(file)?.size ?? 0) > LARGEST_LOG) replaceFile(file, `${file}.1`);
  fs.appendFileSync(file, `${JSON.stringify({ at: new Date().toISOString(), ...entry }, bounded)}\n`);
}

export function logEvent(root: string, entry: object): void {
  append(root, EVENT_LOG, entry);
}

export function logFailure(root: string, failure: Omit<Failure, "at">): void {
  try {
    append(root, FAILURE_LOG, failure);
  } catch {
    // The disk is what failed, and `doctor` meets that itself when it runs the hooks.
  }
}

/** Oldest first. A line that cannot be read is left out. */
export function readFailures(root: string): Failure[] {
  return (readText(path.join(root, FAILURE_LOG)) ?? "").split("\n").flatMap((line) => {
    const failure = tryJson(line) as Failure | undefined;
    return typeof failure?.at === "string" && typeof failure.message === "string" ? [failure] : [];
  });
}
