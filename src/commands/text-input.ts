import { LIMITS } from "../platform/limits.js";
import { readStdin } from "../platform/stdio.js";

/** The words of an argument as one text; `-` reads it from standard input. */
export function textFrom(words: string[], what = "The task"): string {
  return words.length === 1 && words[0] === "-" ? readStdin(what, LIMITS.task).trim() : words.join(" ");
}
