import { spawn } from "node:child_process";
import { invocationOf } from "../../platform/programs.js";
import { isTerminal } from "../../platform/stdio.js";

/** Not explorer.exe, which takes the `=` in a link for the end of an argument. */
const OPENERS: Record<string, string[]> = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };

/** Hands a URL to `program`, or on a terminal to the desktop. Gives a warning if that could not be started. */
export async function launch(url: string, program?: string): Promise<string[]> {
  if (program === undefined && !isTerminal(1)) return [];
  const [opener = "xdg-open", ...before] = program === undefined ? (OPENERS[process.platform] ?? []) : [program];
  const { file, args, options } = invocationOf(opener, [...before, url]);
  const child = spawn(file, args, { ...options, stdio: "ignore", detached: true });
  child.unref();
  return new Promise((resolve) => {
    child.once("spawn", () => resolve([]));
    child.once("error", () => resolve([`Could not start ${opener}. Open the link yourself.`]));
  });
}
