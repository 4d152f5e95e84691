import { spawn } from "node:child_process";
import { isTerminal } from "../../platform/stdio.js";

const OPENER = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer.exe" : "xdg-open";

/** Hands a URL to `program`, or on a terminal to the desktop. Gives a warning if that could not be started. */
export async function launch(url: string, program?: string): Promise<string[]> {
  if (program === undefined && !isTerminal(1)) return [];
  const opener = program ?? OPENER;
  const child = spawn(opener, [url], { stdio: "ignore", detached: true });
  child.unref();
  return new Promise((resolve) => {
    child.once("spawn", () => resolve([]));
    child.once("error", () => resolve([`Could not start ${opener}. Open the link yourself.`]));
  });
}
