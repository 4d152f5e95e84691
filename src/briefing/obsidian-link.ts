import { slugOf } from "../context/layout.js";
import type { Context } from "../context/model.js";

/** Where `obsidian export` writes by default, from the project's root. */
export function vaultFolder({ name = "" }: Context): string {
  return `_cmap/${slugOf(name) || "project"}`;
}

/** A module's note inside that folder, without `.md`. Leaves out what Obsidian and Windows refuse in a name. */
export function moduleNote(id: string): string {
  return `modules/${id.replace(/[#|^:%[\]\\/*?"<>]/g, "-")}`;
}

export function obsidianUri(context: Context, id: string, vault: string): string {
  const file = `${vaultFolder(context)}/${moduleNote(id)}`;
  return `obsidian://open?vault=${encodeURIComponent(vault)}&file=${encodeURIComponent(file)}`;
}
