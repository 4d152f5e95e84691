// Where caches and hooks' notes go when they may not go into the root.
import fs from "node:fs";
import { checkoutsIn } from "./checkouts.js";
import { ifReadable } from "./files.js";
import { isWorkTreeTop } from "./git-folder.js";
import { shortHash } from "./hash.js";
import { hasContext } from "./project.js";

/** A folder of this user's alone that stands in for `root`, if one can be had. */
export function standInFor(root: string): string | undefined {
  const user = process.getuid?.();
  const folder = `${process.getBuiltinModule("node:os").tmpdir()}/cmap-notes-${user ?? "user"}`;
  const own = `${folder}/${shortHash(root)}`;
  return ifReadable(() => {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const stat = fs.lstatSync(folder);
    // Another user could have made it first.
    if (!stat.isDirectory() || (user !== undefined && (stat.uid !== user || stat.mode & 0o077))) return undefined;
    fs.mkdirSync(`${own}/.context`, { recursive: true });
    fs.accessSync(`${own}/.context`, fs.constants.W_OK);
    return own;
  });
}

/** Roots that have been seen to be projects, so that a hook asks the disk once. */
const projects = new Set<string>();

/** The root whose `.context/` takes what the tool generates for `root`. A folder of checkouts is left as it is. */
export function scratchRoot(root: string): string | undefined {
  if (projects.has(root)) return root;
  if (hasContext(root) || isWorkTreeTop(root)) projects.add(root);
  else if (checkoutsIn(root).length > 0) return standInFor(root);
  return root;
}
