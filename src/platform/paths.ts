/** One spelling for `./src/a/`, `src\a`, `/src/a` and decomposed Unicode. The root itself is `.`. */
export function normalisePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.trim().normalize("NFC").split(/[\\/]/)) {
    if (part === "" || part === ".") continue;
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else parts.push(part);
  }
  return parts.join("/") || ".";
}

/** Whether a normalised path climbs out of the root or names a drive. */
export function leavesRoot(path: string): boolean {
  return path === ".." || path.startsWith("../") || /^[a-z]:(\/|$)/i.test(path);
}

/** A prefix ends at a separator: `src/auth` does not hold `src/author`. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

export function parentOf(path: string): string {
  const cut = path.lastIndexOf("/");
  return cut < 0 ? "." : path.slice(0, cut);
}

/** A folder and those above it, nearest first, ending with the root. */
export function foldersAbove(folder: string): string[] {
  return folder === "." ? [folder] : [folder, ...foldersAbove(parentOf(folder))];
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
