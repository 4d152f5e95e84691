import { slugOf } from "../context/layout.js";
import type { Context } from "../context/model.js";
import { sha256 } from "../platform/hash.js";

/** Where `obsidian export` writes by default, from the project's root. */
export function vaultFolder({ name = "" }: Context): string {
  return `_cmap/${slugOf(name) || "project"}`;
}

/** An id without what Obsidian and Windows refuse in a name. The hash keeps `a:b` apart from `a-b`. */
export function noteName(id: string): string {
  const name = id.replace(/[#|^:%[\]\\/*?"<>]|^\./g, "-");
  return name === id ? id : `${name}-${sha256(id, 6)}`;
}

/** A module's note inside that folder, without `.md`. */
export function moduleNote(id: string): string {
  return `modules/${noteName(id)}`;
}

/** `folder` is the notes' place in the vault. */
export function obsidianUri(context: Context, id: string, vault: string, folder = vaultFolder(context)): string {
  const file = `${folder}/${moduleNote(id)}`;
  return `obsidian://open?vault=${encodeURIComponent(vault)}&file=${encodeURIComponent(file)}`;
}
