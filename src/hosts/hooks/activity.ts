import path from "node:path";
import { realPath } from "../../platform/files.js";
import { unique } from "../../platform/order.js";
import { leavesRoot, normalisePath } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { effectsOfScript, noEffects, type Effects } from "../shell/effects.js";
import { patchedFiles } from "../shell/programs.js";
import type { ToolCall } from "./payload.js";

/** As {@link Effects}, with root-relative paths, and none from outside the project. */
export type Activity = Effects;

const SHELL = /^(bash|powershell|(local_)?shell(_command)?|run_shell_command|exec_command|run_terminal_cmd)$/;
const PATCH = /^apply_?patch$/;
const WRITER = /^((multi|notebook)?edit|write|create|delete|replace|str_?replace)(_file)?$/;
const READER = /^(read|view)(_file|_many_files)?$/;
const SEARCHER = /^(grep(_search)?|search_file_content)$/;
const LONGEST_PATH = 4096;

function effectsOf({ name, paths, command = "", pattern, folder = "." }: ToolCall, cwd: string): Effects {
  const tool = name.toLowerCase();
  const absolute = (files: string[]): string[] => files.map((file) => path.resolve(cwd, file.replaceAll("\\", "/")));
  if (SHELL.test(tool))
    return effectsOfScript(command, path.resolve(cwd, folder), { powerShell: tool === "powershell" });
  if (PATCH.test(tool) || WRITER.test(tool)) {
    return { ...noEffects(), writes: absolute([...paths, ...patchedFiles(command)]) };
  }
  if (READER.test(tool)) return { ...noEffects(), reads: absolute(paths) };
  return { ...noEffects(), searches: SEARCHER.test(tool) && pattern ? [pattern] : [] };
}

/** A file's name in the project, and that of the file it leads to if it is a symlink. */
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
  return [absolute, real].map((each) => normalisePath(path.relative(root, each))).filter((name) => !leavesRoot(name));
}

/** What a host's tool call does to the project. A tool that cmap does not know does nothing. */
export function activityOf({ root, cwd }: Project, tool: ToolCall | undefined): Activity {
  const effects = tool ? effectsOf(tool, cwd) : noEffects();
  const inProject = (files: string[]): string[] => unique(unique(files).flatMap((file) => namesOf(root, file)));
  return { ...effects, reads: inProject(effects.reads), writes: inProject(effects.writes) };
}
