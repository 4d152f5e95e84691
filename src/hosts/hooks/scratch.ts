// Hooks write their notes directly. The transaction's lock and libraries would cost more than the hook itself,
// and nothing here is lost that matters.
import fs from "node:fs";
import path from "node:path";
import { trustOf } from "../../context/layout.js";
import { CmapError, systemCode } from "../../platform/errors.js";
import { makeIgnoredFolder, realPath, resolveInside } from "../../platform/files.js";
import { normalisePath } from "../../platform/paths.js";

/** The absolute path of a generated file, with its folder made. Refuses a symlink to anything else. */
export function scratchPath(root: string, file: string): string {
  const real = resolveInside(root, file);
  const inContext = normalisePath(path.relative(realPath(path.join(root, ".context")), real));
  if (trustOf(`.context/${inContext}`) !== "generated") {
    const fix = "Remove the symlink on this path.";
    throw new CmapError({ code: "protected-file", message: "This leads out of cmap's own folders.", path: file, fix });
  }
  makeIgnoredFolder(resolveInside(root, file.split("/", 2).join("/")));
  fs.mkdirSync(path.dirname(real), { recursive: true });
  return real;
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

export function replaceScratch(root: string, file: string, text: string): void {
  const target = scratchPath(root, file);
  const partial = `${target}.${process.pid}.tmp`;
  fs.writeFileSync(partial, text);
  fs.renameSync(partial, target);
}
