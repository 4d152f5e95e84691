import fs from "node:fs";
import path from "node:path";
import { CmapError, isMissing, systemCode } from "./errors.js";
import { LIMITS, tooLarge } from "./limits.js";
import { leavesRoot, normalisePath } from "./paths.js";
import { decodeText, type Decode } from "./text.js";

/** Runs a file operation, and gives undefined where the file is not there. */
export function ifPresent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Runs a file operation on what is not ours, and gives undefined where the system refuses it. */
export function ifReadable<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

export function statOf(file: string): fs.Stats | undefined {
  return ifPresent(() => fs.statSync(file, { throwIfNoEntry: false }));
}

/** A regular file's bytes, or undefined if there is none. `shown` names it in the error past `limit`. */
export function readBytes(file: string, limit: number = LIMITS.document, shown = file): Buffer | undefined {
  const stat = statOf(file);
  if (!stat?.isFile()) return undefined;
  if (stat.size > limit) throw tooLarge("This file", limit, shown);
  return ifPresent(() => fs.readFileSync(file));
}

export function readText(
  file: string,
  limit: number = LIMITS.document,
  shown = file,
  decode: Decode = decodeText,
): string | undefined {
  const bytes = readBytes(file, limit, shown);
  return bytes && decode(bytes, shown);
}

/** A project file's text; undefined if it is gone, too large, or may not be read, which must not hide the others. */
export function readSource(root: string, file: string, decode?: Decode): string | undefined {
  try {
    return readText(`${root}/${file}`, LIMITS.sourceFile, file, decode);
  } catch (error) {
    if (error instanceof CmapError || systemCode(error)) return undefined;
    throw error;
  }
}

/** The names in a folder, sorted; none if there is no such folder. */
export function listFolder(folder: string): string[] {
  return ifPresent(() => fs.readdirSync(folder).sort()) ?? [];
}

export type FileState = Pick<fs.Stats, "size" | "mtimeMs" | "ctimeMs" | "ino">;

/**
 * Changes whenever the file does: ctime moves even when an edit keeps size and mtime.
 * A file changed within the clock's grain could change again unseen, so its stamp matches nothing.
 */
export function stampOf(stat: FileState): string {
  const grain = stat.ctimeMs % 1000 === 0 ? 2000 : 20;
  if (Math.abs(Date.now() - stat.ctimeMs) < grain) return `unsettled:${Math.random()}`;
  return `${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}:${stat.ino}`;
}

/** Where a path really leads, through symlinks, even if its end does not exist yet. */
export function realPath(file: string, hops = 0): string {
  // Asked first, because making the error for a missing file costs ten times the system call.
  const entry = ifPresent(() => fs.lstatSync(file, { throwIfNoEntry: false }));
  const real = entry && ifPresent(() => fs.realpathSync.native(file));
  if (real !== undefined) return real;
  const folder = path.dirname(file);
  if (folder === file) return file;
  const here = path.join(realPath(folder, hops), path.basename(file));
  const dangling = hops < 40 && entry?.isSymbolicLink();
  return dangling ? realPath(path.resolve(path.dirname(here), fs.readlinkSync(here)), hops + 1) : here;
}

/** The normalised way from one absolute path to another. To another drive or share, which has none, it leaves the root. */
export function pathFrom(root: string, file: string, paths: path.PlatformPath = path): string {
  const relative = paths.relative(root, file);
  return normalisePath(paths.isAbsolute(relative) ? `../${relative}` : relative);
}

/** A root-relative path in the case that the disk has it in, which on macOS and Windows may be another. */
export function inCaseOnDisk(root: string, file: string): string {
  if (process.platform === "linux") return file;
  const real = pathFrom(root, realPath(path.join(root, file)));
  return real.toLowerCase() === file.normalize("NFC").toLowerCase() ? real : file;
}

/** The real absolute path of a root-relative one. Refuses one that leaves the root, by `..` or by a symlink. */
export function resolveInside(root: string, relative: string): string {
  const real = relative.includes("\0") ? undefined : realPath(path.resolve(root, relative.replaceAll("\\", "/")));
  if (real !== undefined && !leavesRoot(pathFrom(realPath(root), real))) return real;
  throw new CmapError({
    code: "outside-project",
    message: `"${relative}" is outside the project.`,
    fix: "Name a path inside the project, with no symlink that leads out of it.",
    exitCode: 1,
  });
}

/** Root-relative paths of all that is not a folder below `folder`, sorted. Links to folders are not followed. */
export function listTree(root: string, folder: string, except?: string): string[] {
  if (folder === except) return [];
  const entries = ifPresent(() => fs.readdirSync(path.join(root, folder), { withFileTypes: true })) ?? [];
  return entries
    .flatMap((entry) =>
      entry.isDirectory() ? listTree(root, `${folder}/${entry.name}`, except) : [`${folder}/${entry.name}`],
    )
    .sort();
}

/**
 * Reads the files that {@link listTree} found below `folder`. Only their own names can be symlinks, so this is safe
 * without resolving each whole path, which takes longer than reading a small file.
 */
export function treeReader(root: string, folder: string, limit: number): (file: string) => string | undefined {
  resolveInside(root, folder);
  return (file) => {
    const entry = ifPresent(() => fs.lstatSync(`${root}/${file}`, { throwIfNoEntry: false }));
    if (!entry?.isFile() || entry.size > limit) return readText(resolveInside(root, file), limit, file);
    return ifPresent(() => decodeText(fs.readFileSync(`${root}/${file}`)));
  };
}
