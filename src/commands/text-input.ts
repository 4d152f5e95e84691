import type { Decode } from "../platform/text.js";
import { LIMITS } from "../platform/limits.js";
import { readStdin } from "../platform/stdio.js";

/** The words of an argument as one text; `-` reads it from standard input. */
export function textFrom(words: string[], what = "The task", decode?: Decode): string {
  return words.length === 1 && words[0] === "-" ? readStdin(what, LIMITS.task, decode).trim() : words.join(" ");
}
