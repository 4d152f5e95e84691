// The entry of dist/hook.js: `hooks ingest` without the command-line parser.
import { PATHS } from "../../context/layout.js";
import { describe } from "../../platform/errors.js";
import { statOf } from "../../platform/files.js";
import { openProject, type Project } from "../../platform/project.js";
import { print } from "../../platform/stdio.js";
import type { HookHost, HookMode } from "../names.js";
import { ingest } from "./ingest.js";

/** A run that had to fill a cache also ran the parsers, whose compiled code would slow every later start. */
function wasCold({ root }: Project): boolean {
  return (statOf(`${root}/${PATHS.cache}`)?.mtimeMs ?? Infinity) > Date.now() - 1000 * process.uptime();
}

/** `kind` is the same for runs that call much the same code, and absent for an unusual one. */
export async function main(host: string, mode: string, plugin: boolean): Promise<{ exitCode: number; kind?: string }> {
  const project = openProject();
  const options = { host: host as HookHost, mode: mode as HookMode, plugin };
  const { output, failures, exitCode, event, tool = "" } = await ingest(project, options);
  if (output) print(1, `${output}\n`);
  for (const failure of failures) print(2, `warning: ${describe(failure)}\n`);
  const kind = [event, /^\w{1,20}$/.exec(tool), output !== ""].join();
  return { exitCode, kind: wasCold(project) ? undefined : kind };
}
