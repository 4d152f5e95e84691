// Which files an adapter reads.
import path from "node:path";
import { isFixture, isVendored } from "../../context/usual-roles.js";
import { listFolder, listTree, realPath, statOf } from "../../platform/files.js";
import { gitPaths } from "../../platform/git.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { unique, uniqueBy } from "../../platform/order.js";
import { normalisePath } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import type { Adapter } from "./adapter.js";

const NEVER = /(^|\/)(node_modules|\.context|\.git)\//;
const TEST_INPUT = /(^|\/)(__snapshots__|test[-_]?(data|cases|projects?))\//i;

/** The project's files, and after them its symlinks, since AGENTS.md is often one. */
export function filesAndLinks(root: string): string[] {
  const regular = listProjectFiles(root).map((file) => file.path);
  return unique([...regular, ...(gitPaths(root, ["ls-files", "-z"]) ?? [])]);
}

/** The files at a typed path. They are read from the disk, since git often ignores a tool's folder. */
export function filesAt(project: Project, from: string, formats: RegExp): string[] {
  const place = projectPath(project, from);
  if (statOf(path.join(project.root, place))?.isFile()) return [place];
  return listTree(project.root, place)
    .map(normalisePath)
    .filter((file) => formats.test(file) && !NEVER.test(file));
}

export function usualFiles(root: string, { usual, formats }: Adapter, files: string[]): string[] {
  if (typeof usual === "string") return filesAt({ root, cwd: root }, usual, formats);
  // One at the top is the project's even where git ignores it.
  const wanted = [...files, ...listFolder(root)]
    .filter((file) => usual.test(file) && formats.test(file) && statOf(path.join(root, file))?.isFile())
    .filter((file) => !NEVER.test(file) && !isVendored(file) && !TEST_INPUT.test(file) && !isFixture(file));
  // A link among a folder's own rules gives its target that folder's scope, so only twins in one place are one.
  const placeOf = (file: string): string => file.replace(/(^|\/)(\..*|[^/]*)$/, "");
  return uniqueBy(wanted, (file) => `${placeOf(file)}\n${realPath(path.join(root, file))}`);
}
