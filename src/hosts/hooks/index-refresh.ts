// Keeps the code index current from a process of its own, so that no hook waits for the compiler.
import fs from "node:fs";
import path from "node:path";
import { PATHS } from "../../context/layout.js";
import { packageFile } from "../../platform/build-info.js";
import { statOf } from "../../platform/files.js";
import { createOnce, generatedPath } from "./generated-files.js";

/** Exists while a process is about to read the files, which then covers every edit made so far. */
export const REFRESH_REQUEST = `${PATHS.generated}/warm/requested`;
/** Held while the process works. */
export const REFRESH_LOCK = `${PATHS.generated}/warm/lock`;
/** A request this old was left by a process that died. */
const STALE_MS = 150_000;

export function runsInBackground(): boolean {
  return !process.env.CMAP_NO_BACKGROUND;
}

/** Starts `cmap hooks warm` in the background, unless one is already waiting. */
export function refreshInBackground(root: string): void {
  if (!runsInBackground()) return;
  const request = generatedPath(root, REFRESH_REQUEST);
  if (Date.now() - (statOf(request)?.mtimeMs ?? Date.now()) > STALE_MS) fs.rmSync(request, { force: true });
  if (!createOnce(request)) return;
  const args = [packageFile("dist/cli.js"), "hooks", "warm", "-C", root];
  // Loaded on use: it costs 4 ms, and most hooks start nothing.
  const { spawn } = process.getBuiltinModule("node:child_process");
  spawn(process.execPath, args, { detached: true, stdio: "ignore", windowsHide: true })
    .on("error", () => fs.rmSync(request, { force: true }))
    .unref();
}

export const UNCHECKED = "These facts are not yet checked against the code: cmap is building its index.";

/** Whether there are reviews to check while the first index is being built, which can outlast a host's timeout. */
export async function isFirstIndexPending(root: string): Promise<boolean> {
  const exists = (file: string): boolean => statOf(path.join(root, file)) !== undefined;
  if (!exists(PATHS.reviews) || ![REFRESH_REQUEST, REFRESH_LOCK].some(exists)) return false;
  return !(await import("../../evidence/index/load.js")).readIndex(root);
}
