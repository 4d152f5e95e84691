// The tracked files that a sparse checkout keeps off the disk. They are not gone, and cannot be read.
import path from "node:path";
import { CmapError } from "./errors.js";
import { statOf } from "./files.js";
import { gitPaths } from "./git.js";
import { gitFolder } from "./git-folder.js";
import { foldersAbove, parentOf } from "./paths.js";

export interface LeftOut {
  /** Root-relative, in composed Unicode. */
  files: string[];
  /** Whether the path is one of the files, or a folder that holds one. */
  has(path: string): boolean;
}

function skippedFiles(root: string): string[] {
  const folder = gitFolder(root);
  // Asked first, so that a whole checkout starts no process.
  if (!folder || !statOf(path.join(folder, "info/sparse-checkout"))) return [];
  const entries = gitPaths(root, ["ls-files", "-z", "-t"]) ?? [];
  // People also set the skip bit by hand, on a file that they keep.
  return entries.flatMap((entry) =>
    entry.startsWith("S ") && !statOf(`${root}/${entry.slice(2)}`) ? entry.slice(2) : [],
  );
}

export function leftOutOf(root: string): LeftOut {
  const files = skippedFiles(root).map((file) => file.normalize("NFC"));
  const paths = new Set([...files, ...[...new Set(files.map(parentOf))].flatMap(foldersAbove)]);
  return { files, has: (file) => paths.has(file.normalize("NFC")) };
}

/** A memory that is only left out must not be taken for none, and be drafted anew over the committed one. */
export function memoryLeftOut(root: string): CmapError | undefined {
  if (!leftOutOf(root).has(".context")) return undefined;
  const message = "This sparse checkout leaves out .context/.";
  return new CmapError({ code: "no-context", message, fix: "Run: git sparse-checkout add .context" });
}
