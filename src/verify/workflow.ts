import type { Draft } from "../context/writer/draft.js";
import { sha256 } from "../platform/hash.js";
import { fillTemplate } from "../platform/templates.js";

/** The hashes of what earlier releases wrote, which is cmap's to replace or remove. */
const EARLIER = ["80bac6b2383c0464"];

/** The workflow of the project in `folder`. Both paths start at the repository's root, where GitHub looks. */
export function workflowPath(folder: string): string {
  if (folder === ".") return ".github/workflows/cmap.yml";
  // `a/b` and `a-b` must not share a file.
  const isPlain = /^[a-z0-9_]+(\/[a-z0-9_]+)*$/.test(folder);
  const words = folder.toLowerCase().match(/\w+/g) ?? [];
  return `.github/workflows/${["cmap", ...words, ...(isPlain ? [] : [sha256(folder, 6)])].join("-")}.yml`;
}

function template(folder: string): string {
  const name = folder === "." ? "cmap" : JSON.stringify(`cmap (${folder})`);
  return fillTemplate("ci/github.yml", { name, folder: JSON.stringify(folder) });
}

function isOurs(text: string | undefined, folder: string): boolean {
  return text !== undefined && (text === template(folder) || EARLIER.includes(sha256(text, 16)));
}

/**
 * Writes the GitHub workflow that verifies the memory and gates routing, in a draft of the repository's root.
 * An edited one is the user's, unless `force` is set; the result is then a note that says so.
 */
export function draftWorkflow(draft: Draft, folder: string, force = false): string[] {
  const file = workflowPath(folder);
  const now = draft.read(file);
  if (now !== undefined && !isOurs(now, folder) && !force)
    return [`${file} has been edited, so it was kept; --force replaces it.`];
  if (now !== template(folder)) draft.write(file, template(folder));
  return [];
}

/** Removes the workflow unless it was edited. */
export function draftWorkflowRemoval(draft: Draft, folder: string): void {
  if (isOurs(draft.read(workflowPath(folder)), folder)) draft.remove(workflowPath(folder));
}
