import fs from "node:fs";
import { systemCode } from "./errors.js";
import { pause } from "./stdio.js";

const PATIENCE_MS = 3000;

/** Windows refuses to rename or remove a file that a reader, an indexer or a virus scanner has open. */
export function isHeldOpen(error: unknown): boolean {
  return process.platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(systemCode(error) ?? "");
}

/** Runs a file operation, and tries it again for as long as such a program is likely to need. */
export function whenReleased<T>(operation: () => T): T {
  for (let waited = 0; ; waited += 20) {
    try {
      return operation();
    } catch (error) {
      if (!isHeldOpen(error) || waited >= PATIENCE_MS) throw error;
      pause(20);
    }
  }
}

/** Puts one file in another's place, whole or not at all. */
export function replaceFile(from: string, to: string): void {
  whenReleased(() => fs.renameSync(from, to));
}

/** Removes a file or a folder, if it is there. */
export function removeAll(place: string): void {
  whenReleased(() => fs.rmSync(place, { recursive: true, force: true }));
}
