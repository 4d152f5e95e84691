// The installed hook command, without the command-line parser: it runs before each of an agent's tool calls.
import { describe } from "../../platform/errors.js";
import { openProject } from "../../platform/project.js";
import { print } from "../../platform/stdio.js";
import type { HookHost, HookMode } from "../names.js";
import { ingest } from "./ingest.js";

export async function runInstalledHook(host: HookHost, mode: HookMode, plugin: boolean): Promise<never> {
  const { output, failures, exitCode } = await ingest(openProject(), { host, mode, plugin });
  if (output) print(1, `${output}\n`);
  for (const failure of failures) print(2, `warning: ${describe(failure)}\n`);
  // A chore may still be waiting for another writer.
  process.exit(exitCode);
}
