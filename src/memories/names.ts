// A module of another memory is `NAME:module`.
import { CONTEXT } from "../context/layout.js";
import type { OtherMemory } from "../context/model.js";
import { isWithin, normalisePath } from "../platform/paths.js";

export function qualified(origin: string, id: string): string {
  return `${origin}:${id}`;
}

export function splitId(id: string): { origin: string; id: string } | undefined {
  const colon = id.indexOf(":");
  return colon > 0 ? { origin: id.slice(0, colon), id: id.slice(colon + 1) } : undefined;
}

/** Of these ids, those of one memory, as it spells them. */
export function idsIn(origin: string, ids: readonly string[]): string[] {
  return ids.flatMap((id) => (id.startsWith(`${origin}:`) ? id.slice(origin.length + 1) : []));
}

/** A path of the memory in `folder`, from this root. */
export function pathThrough(folder: string, path: string): string {
  return normalisePath(`${folder}/${path}`);
}

/** Of these paths, those in `folder`, from there. */
export function pathsInside(folder: string, paths: readonly string[]): string[] {
  if (folder === ".") return [...paths];
  return paths.flatMap((path) => (isWithin(path, folder) ? path.slice(folder.length + 1) || "." : []));
}

export function nestedOf<T extends OtherMemory>(others: readonly T[] = []): T[] {
  return others.filter(({ kind }) => kind === "nested");
}

export function linkNames(others: readonly OtherMemory[]): string[] {
  return others.flatMap(({ name, kind }) => (kind === "link" ? name : []));
}

/** For running an operation in another memory. */
export function projectAt({ root }: { root: string }): { root: string; cwd: string } {
  return { root, cwd: root };
}

/** Whether a path is in the `.context/` of this memory or of a nested one. */
export function isMemoryFile(others: readonly OtherMemory[] | undefined, path: string): boolean {
  return isWithin(path, CONTEXT) || nestedOf(others).some(({ folder }) => isWithin(path, `${folder}/${CONTEXT}`));
}
