// A folder that is no project itself, and holds several side by side.
import path from "node:path";
import { ifReadable, listFolder, statOf } from "./files.js";
import { isWorkTreeTop } from "./git-folder.js";
import { hasContext, holdsMemory } from "./project.js";

/** Sticky and writable by all, as the temporary folder is: what others leave there must not reach an agent. */
const SHARED = 0o1002;

/** The names of the checkouts directly in `root`, sorted. None where `root` is a project. */
export function checkoutsIn(root: string): string[] {
  if (isWorkTreeTop(root) || hasContext(root) || ((statOf(root)?.mode ?? 0) & SHARED) === SHARED) return [];
  const names = (ifReadable(() => listFolder(root)) ?? []).filter((name) => !name.startsWith("."));
  const memories = names.filter((name) => holdsMemory(`${root}/${name}`));
  const all = names.filter((name) => memories.includes(name) || ifReadable(() => isWorkTreeTop(`${root}/${name}`)));
  const isPackage = names.includes("package.json");
  return memories.length > 1 || (!isPackage && (memories.length > 0 || all.length > 1)) ? all : [];
}

/** Whether there is a memory to answer from: the root's own, or one of its checkouts'. */
export function reachesMemory(root: string): boolean {
  return hasContext(root) || checkoutsIn(root).some((name) => holdsMemory(`${root}/${name}`));
}

/** A work tree, with its own files and history. */
export interface Checkout {
  root: string;
  /** The way to it: `.` for a project itself. */
  folder: string;
}

/** The checkouts in a folder of several, or else the root alone. */
export function treesOf(root: string): Checkout[] {
  const checkouts = checkoutsIn(root).map((folder) => ({ root: path.join(root, folder), folder }));
  return checkouts.length > 0 ? checkouts : [{ root, folder: "." }];
}
