import path from "node:path";
import { realPath, statOf, readSource, pathFrom } from "../../platform/files.js";
import { unique } from "../../platform/order.js";
import { leavesRoot, foldersAbove, parentOf } from "../../platform/paths.js";
import { type Project, hasContext } from "../../platform/project.js";
import { effectsOfScript, noEffects, type Effects } from "../shell/effects.js";
import { patchedFiles } from "../shell/programs.js";
import { kindOfTool, type ToolCall } from "./payload.js";

export interface Activity extends Effects {
  /** Beyond the root, where a link or an outer memory may be. */
  readsOutside: string[];
  writesOutside: string[];
}

const LONGEST_PATH = 4096;

function effectsOf({ name, paths, command = "", pattern, folder = "." }: ToolCall, cwd: string): Effects {
  const kind = kindOfTool(name);
  const absolute = (files: string[]): string[] => files.map((file) => path.resolve(cwd, file.replaceAll("\\", "/")));
  if (kind === "shell" || kind === "powerShell")
    return effectsOfScript(command, path.resolve(cwd, folder), { powerShell: kind === "powerShell" });
  if (kind === "write") return { ...noEffects(), writes: absolute([...paths, ...patchedFiles(command)]) };
  if (kind === "read") return { ...noEffects(), reads: absolute(paths) };
  return { ...noEffects(), searches: kind === "search" && pattern ? [pattern] : [] };
}

/** A file's name from the root, and that of the file it leads to if it is a symlink. */
function namesOf(root: string, file: string): string[] {
  if (file.length > LONGEST_PATH || file.includes("\0")) return [];
  // "$ROOT/.context/…": whatever the variable holds, this project is by far the likeliest meaning.
  const absolute = file.replace(/^[^$`]*[$`].*(?=[\\/]\.context([\\/]|$))/s, () => root).replaceAll("\\", "/");
  let real = absolute;
  try {
    real = realPath(absolute);
  } catch {
    // A folder that cannot be entered hides no project file.
  }
  return [absolute, real].map((each) => pathFrom(root, each));
}

/** What a host's tool call does to the project, with root-relative paths. A tool that cmap does not know does nothing. */
export function activityOf({ root, cwd }: Project, tool: ToolCall | undefined): Activity {
  const effects = tool ? effectsOf(tool, cwd) : noEffects();
  const named = (files: string[]): string[] => unique(unique(files).flatMap((file) => namesOf(root, file)));
  const isInside = (name: string): boolean => !leavesRoot(name);
  const [reads, writes] = [named(effects.reads), named(effects.writes)];
  return {
    ...effects,
    reads: reads.filter(isInside),
    readsOutside: reads.filter(leavesRoot),
    writes: writes.filter(isInside),
    writesOutside: writes.filter(leavesRoot),
  };
}

/** The folder of the git worktree, nested in the project, that holds a file. A submodule is none. */
function worktreeOf(root: string, file: string): string | undefined {
  return foldersAbove(parentOf(file)).find((folder) => {
    const marker = `${root}/${folder}/.git`;
    return (
      folder !== "." &&
      statOf(marker)?.isFile() &&
      /[\\/]worktrees[\\/][^\\/]+\s*$/.test(readSource(root, `${folder}/.git`) ?? "")
    );
  });
}

/**
 * As {@link activityOf}, with the project whose memory speaks for the files. That is a nested worktree's own if they are
 * all in it and it has one; otherwise a file in a worktree stands for the same file here.
 */
export function placedActivity(project: Project, tool: ToolCall | undefined): { project: Project; activity: Activity } {
  const { root, cwd } = project;
  const activity = activityOf(project, tool);
  const trees = new Map([...activity.reads, ...activity.writes].map((file) => [file, worktreeOf(root, file)]));
  const [tree, ...others] = unique([...trees.values()]);
  if (tree === undefined && others.length === 0) return { project, activity };
  const inner = { root: `${root}/${tree}`, cwd };
  if (others.length === 0 && hasContext(inner.root)) return { project: inner, activity: activityOf(inner, tool) };
  const here = (files: string[]): string[] =>
    unique(files.map((file) => file.slice((trees.get(file)?.length ?? -1) + 1)));
  return { project, activity: { ...activity, reads: here(activity.reads), writes: here(activity.writes) } };
}
