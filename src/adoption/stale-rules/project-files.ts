// The project as it is now, read with no `.context/` and no cache.
import { existsAsSpelled } from "../../drift/exists.js";
import type { Lookup } from "../../drift/successors.js";
import { Fingerprints } from "../../evidence/fingerprints.js";
import { readSource } from "../../platform/files.js";
import { indexEntries } from "../../platform/git-entries.js";
import { git } from "../../platform/git.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { memoize } from "../../platform/memo.js";
import { unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { leftOutOf } from "../../platform/sparse.js";
import { Listing } from "./listing.js";

export interface ProjectFiles extends Lookup {
  /** Empty for a file that cannot be read. */
  textOf: (path: string) => string;
  /** Every path that a rule may name: links, submodules and what a sparse checkout leaves out too. */
  today: Listing;
  isSparse: boolean;
  /** Whether git would ignore the path, so that a clone may simply lack it. */
  isIgnored(path: string): boolean;
  isInSubmodule(path: string): boolean;
}

export function projectFiles(root: string): ProjectFiles {
  const onDisk = listProjectFiles(root).map(({ path }) => path);
  const exists = (path: string): boolean => existsAsSpelled(root, path);
  const leftOut = leftOutOf(root);
  const listed = new Set(onDisk);
  const tracked = indexEntries(root);
  const others = tracked
    .map(({ path }) => path)
    .filter((path) => !listed.has(path) && (leftOut.has(path) || exists(path)));
  const submodules = tracked.filter(({ kind }) => kind === "submodule");
  return {
    root,
    exists,
    today: new Listing([...onDisk, ...unique(others)]),
    paths: () => onDisk,
    fingerprints: new Fingerprints(root),
    textOf: (path) => (listed.has(path) ? readSource(root, path) : undefined) ?? "",
    isIgnored: memoize(
      (path) => git(root, ["check-ignore", "--no-index", "--", `./${path}`, `./${path}/`]) !== undefined,
    ),
    isInSubmodule: (path) => submodules.some((submodule) => isWithin(path, submodule.path)),
    isSparse: leftOut.files.length > 0,
  };
}
