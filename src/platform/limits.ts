import { CmapError } from "./errors.js";

const KB = 1024;
const MB = KB * KB;

/** Sizes in bytes. docs/formats.md states each one. */
export const LIMITS = {
  document: 2 * MB,
  task: 100 * KB,
  hookPayload: 10 * MB,
  sourceFile: MB,
  nesting: 100,
  /** Line ends and markup characters. */
  fileMarks: 100_000,
  blockMarks: 5_000,
} as const;

export function tooLarge(what: string, limit: number, path?: string): CmapError {
  const size = limit >= MB ? `${limit / MB} MB` : `${limit / KB} KB`;
  const message = `${what} is over the limit of ${size}.`;
  return new CmapError({ code: "too-large", message, path, line: path ? 1 : undefined, fix: "Shorten or split it." });
}

export function tooDeep(path?: string, line = 1): CmapError {
  const message = `Nesting is over the limit of ${LIMITS.nesting} levels.`;
  return new CmapError({ code: "too-deep", message, path, line, fix: "Flatten it." });
}

export function checkTask(task: string): void {
  if (Buffer.byteLength(task) > LIMITS.task) throw tooLarge("The task", LIMITS.task);
  if (task.trim()) return;
  throw new CmapError({
    code: "empty-task",
    message: "The task is empty.",
    fix: "Say what you are about to do, in your own words.",
  });
}
