// Hooks write their notes directly. The transaction's lock and libraries would cost more than the hook itself,
// and nothing here is lost that matters.
import fs from "node:fs";
import { PATHS, CONTEXT } from "../../context/layout.js";
import { makeIgnoredFolder } from "../../platform/cache.js";
import { CmapError, systemCode } from "../../platform/errors.js";
import { resolveInside, statOf } from "../../platform/files.js";
import { replaceFile } from "../../platform/replace-file.js";
import { scratchRoot } from "../../platform/stand-in.js";

export const SESSIONS = `${PATHS.generated}/sessions`;

/** The absolute path of a file in a generated folder, with its folder made. Refuses a symlink below `.context/`. */
export function generatedPath(project: string, file: string): string {
  const root = scratchRoot(project);
  if (root === undefined) {
    const message = "Notes on a folder of checkouts are kept in the temporary folder, which cannot be written.";
    throw new CmapError({ code: "no-temporary-folder", message, fix: "Set TMPDIR to a folder of your own." });
  }
  const [context = "", ...steps] = file.split("/");
  const linkAt = (place: string): boolean | undefined =>
    fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  let place = linkAt(`${root}/${context}`) ? resolveInside(root, context) : `${root}/${context}`;
  for (const [at, step] of steps.entries()) {
    const isLink = linkAt((place += `/${step}`));
    if (isLink) {
      const message = "A symlink on this path leads out of cmap's own folders.";
      throw new CmapError({ code: "protected-file", message, path: file, fix: "Remove the symlink." });
    }
    if (at === 0) makeIgnoredFolder(place);
    else if (isLink === undefined && at < steps.length - 1) fs.mkdirSync(place, { recursive: true });
  }
  return place;
}

/** Creates an empty file. Of any number of processes that try at once, one gets true. */
export function createOnce(file: string): boolean {
  try {
    fs.closeSync(fs.openSync(file, "wx"));
    return true;
  } catch (error) {
    if (systemCode(error) === "EEXIST") return false;
    throw error;
  }
}

export function replaceGenerated(root: string, file: string, text: string): void {
  const target = generatedPath(root, file);
  // Among the sessions, so that what a kill leaves behind is pruned with them.
  const partial = generatedPath(root, `${SESSIONS}/${process.pid}.tmp`);
  fs.writeFileSync(partial, text);
  replaceFile(partial, target);
}

export function isWritable(root: string): boolean {
  try {
    fs.accessSync(`${root}/${statOf(`${root}/${PATHS.generated}`) ? PATHS.generated : CONTEXT}`, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
