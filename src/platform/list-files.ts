import fs from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import { ifPresent, ifReadable, readSource, readText, type FileState } from "./files.js";
import { isWorkTreeTop } from "./git-folder.js";
import { gitPaths, gitPathsLater } from "./git.js";
import { sortedBy, unique } from "./order.js";

const NEVER = /(^|\/)(\.git|\.context|node_modules)(\/|$)/;

const LIST = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];

export interface ProjectFile {
  /** Root-relative, spelled as on disk. */
  path: string;
  stat: FileState;
}

interface IgnoreFile {
  prefix: string;
  rules: Ignore;
}

function isLeftOut(name: string, ignores: IgnoreFile[]): boolean {
  return NEVER.test(name) || ignores.some((file) => file.rules.ignores(name.slice(file.prefix.length)));
}

function walk(root: string, prefix: string, outer: IgnoreFile[]): string[] {
  const own = readText(path.join(root, prefix, ".gitignore"));
  const ignores = own ? [...outer, { prefix, rules: ignore().add(own) }] : outer;
  const entries = ifPresent(() => fs.readdirSync(path.join(root, prefix), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const name = `${prefix}${entry.name}${entry.isDirectory() ? "/" : ""}`;
    if (isLeftOut(name, ignores)) return [];
    if (!entry.isDirectory()) return [name];
    return isWorkTreeTop(path.join(root, name)) ? [] : walk(root, name, ignores);
  });
}

/**
 * The project's own regular files as they are now, sorted: tracked or not, but none that is ignored, a
 * symlink, or inside a submodule, another work tree, `node_modules` or `.context/`. Works without git.
 */
export function listProjectFiles(root: string, listed = gitPaths(root, LIST)): ProjectFile[] {
  // Git lists nothing in a folder that an outer repository ignores.
  const names = listed?.length ? unique(listed).filter((name) => !NEVER.test(name)) : walk(root, "", []);
  const files = names.flatMap((name) => {
    const stat = ifPresent(() => fs.lstatSync(`${root}/${name}`, { throwIfNoEntry: false }));
    if (!stat?.isFile()) return [];
    // A whole Stats holds four Dates, and keeping thousands of them costs more than the system calls.
    const { size, mtimeMs, ctimeMs, ino } = stat;
    return [{ path: name, stat: { size, mtimeMs, ctimeMs, ino } }];
  });
  return sortedBy(files, (file) => file.path);
}

/** As {@link listProjectFiles}, while the caller goes on working. */
export async function listProjectFilesLater(root: string): Promise<ProjectFile[]> {
  return listProjectFiles(root, await gitPathsLater(root, LIST));
}

/** The folders that `enters` lets in, a level at a time: none that is ignored, unreadable, a symlink or another work tree. */
export function listProjectFolders(root: string, enters: (folder: string) => boolean): string[] {
  const queue: { prefix: string; outer: IgnoreFile[] }[] = [{ prefix: "", outer: [] }];
  const folders: string[] = [];
  for (const { prefix, outer } of queue) {
    const entries = ifReadable(() => fs.readdirSync(`${root}/${prefix}`, { withFileTypes: true }));
    if (!entries || (prefix && entries.some(({ name }) => name === ".git"))) continue;
    folders.push(prefix.slice(0, -1) || ".");
    const own = entries.some(({ name }) => name === ".gitignore") && readSource(root, `${prefix}.gitignore`);
    const ignores = own ? [...outer, { prefix, rules: ignore().add(own) }] : outer;
    for (const entry of entries.filter((each) => each.isDirectory())) {
      const name = `${prefix}${entry.name}/`;
      if (enters(prefix + entry.name) && !isLeftOut(name, ignores)) queue.push({ prefix: name, outer: ignores });
    }
  }
  return folders;
}
