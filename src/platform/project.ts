import { existsSync } from "node:fs";
import path from "node:path";
import { CmapError } from "./errors.js";
import { ifReadable, inCaseOnDisk, listFolder, pathFrom, realPath, resolveInside, statOf } from "./files.js";
import { isWorkTreeTop } from "./git-folder.js";
import { leavesRoot, normalisePath } from "./paths.js";

/** Where an operation runs. Every library function takes one first. */
export interface Project {
  /** The absolute folder that holds `.context/`, or would. */
  root: string;
  /** The absolute folder that relative paths from the user start at. */
  cwd: string;
}

const TOOL_FOLDERS = new Set(["cache", "generated", "out", "backups", ".DS_Store"]);

/** Whether `.context/` holds more than what the tool leaves behind. */
export function hasContext(root: string): boolean {
  return listFolder(path.join(root, ".context")).some((name) => !TOOL_FOLDERS.has(name));
}

/** As {@link hasContext}, but quicker where there is none, and false for a folder that may not be read. */
export function holdsMemory(folder: string): boolean {
  return !!ifReadable(() => statOf(`${folder}/.context`) && hasContext(folder));
}

function findRoot(start: string): string {
  let nearestPackage: string | undefined;
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (hasContext(folder) || isWorkTreeTop(folder)) return folder;
    if (existsSync(path.join(folder, "package.json"))) nearestPackage ??= folder;
    if (folder === path.dirname(folder)) return nearestPackage ?? start;
  }
}

/**
 * Finds the project around `folder`: the nearest one with `.context/`, else the git work tree, else the
 * nearest package, else `folder` itself. With `exact`, `folder` is the root.
 */
export function openProject(folder: string = process.cwd(), options: { exact?: boolean } = {}): Project {
  const cwd = realPath(path.resolve(folder));
  if (!statOf(cwd)?.isDirectory()) {
    throw new CmapError({ code: "no-such-folder", message: `"${folder}" is not a folder.`, fix: "Check the path." });
  }
  return { root: options.exact ? cwd : findRoot(cwd), cwd };
}

/**
 * The root-relative form of a path that a user typed: absolute, from the current folder, or from the root.
 * Refuses one outside the project.
 */
export function projectPath({ root, cwd }: Project, typed: string): string {
  const slashed = typed.replaceAll("\\", "/");
  const absolute = path.resolve(cwd, slashed);
  let fromHere = pathFrom(root, absolute);
  // The project may have been reached through a symlink, as /tmp is on macOS.
  if (leavesRoot(fromHere) && !typed.includes("\0")) fromHere = pathFrom(root, realPath(absolute));
  const fromRoot = normalisePath(slashed);
  const meansRoot = !leavesRoot(fromRoot) && !existsSync(absolute) && existsSync(path.join(root, fromRoot));
  const relative = meansRoot ? fromRoot : fromHere;
  resolveInside(root, relative);
  return inCaseOnDisk(root, relative);
}
