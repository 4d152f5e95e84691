// Checks of the place that a person names for an export.
import { badUsage } from "../platform/errors.js";
import { statOf } from "../platform/files.js";
import { foldersAbove } from "../platform/paths.js";
import { projectPath, type Project } from "../platform/project.js";

/** An empty path, as from a shell variable that is not set, would otherwise mean the current folder. */
export function typedPath(project: Project, typed: string, fix: string): string {
  if (typed.trim() === "") throw badUsage("The path is empty.", fix);
  return projectPath(project, typed);
}

/** The folder need not exist yet. */
export function requireFolder({ root }: Project, folder: string, fix: string): void {
  const file = foldersAbove(folder).find((path) => statOf(`${root}/${path}`)?.isFile());
  if (file) throw badUsage(`${file} is a file, not a folder.`, fix);
}
