// Keeps the code index current from a process of its own, so that no hook waits for the compiler.
import fs from "node:fs";
import { PATHS } from "../../context/layout.js";
import { packageFile } from "../../platform/build-info.js";
import { statOf } from "../../platform/files.js";
import { createOnce, scratchPath } from "./scratch.js";

/** Exists while a process is about to read the files, which then covers every edit made so far. */
export const WARM_REQUEST = `${PATHS.generated}/warm/requested`;
/** Held while the process works. */
export const WARM_LOCK = `${PATHS.generated}/warm/lock`;
/** A request this old was left by a process that died. */
const STALE_MS = 150_000;

/** Starts `cmap hooks warm` in the background, unless one is already waiting. */
export function warmInBackground(root: string): void {
  if (process.env.CMAP_NO_BACKGROUND) return;
  const request = scratchPath(root, WARM_REQUEST);
  if (Date.now() - (statOf(request)?.mtimeMs ?? Date.now()) > STALE_MS) fs.rmSync(request, { force: true });
  if (!createOnce(request)) return;
  const args = [packageFile("dist/cli.js"), "hooks", "warm", "-C", root];
  // Loaded on use: it costs 4 ms, and most hooks start nothing.
  const { spawn } = process.getBuiltinModule("node:child_process");
  spawn(process.execPath, args, { detached: true, stdio: "ignore", windowsHide: true })
    .on("error", () => fs.rmSync(request, { force: true }))
    .unref();
}
