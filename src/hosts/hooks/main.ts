import { describe } from "../../platform/errors.js";
import { openProject } from "../../platform/project.js";
import { print } from "../../platform/stdio.js";
import { ingest, type IngestOptions } from "./ingest.js";

/** `hooks ingest`, as the installed hook command calls it. */
export async function runInstalledHook(options: IngestOptions): Promise<never> {
  const { output, failures, exitCode } = await ingest(openProject(), options);
  if (output) print(1, `${output}\n`);
  for (const failure of failures) print(2, `warning: ${describe(failure)}\n`);
  // A later write may still be waiting for another writer.
  process.exit(exitCode);
}
