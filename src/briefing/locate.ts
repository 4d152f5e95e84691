import { locateInCheckouts } from "../evidence/checkouts/locate.js";
import { locate, type Located, type LocateOptions } from "../evidence/locate.js";
import { buildOwnership } from "../graph/ownership.js";
import { readJoined } from "../memories/read.js";
import { checkoutsIn } from "../platform/checkouts.js";
import type { Project } from "../platform/project.js";

/** Ranks the files of a project, or of the checkouts in a folder, for a task. It needs no docs, and changes only the cache. */
export async function locateAcross(project: Project, task: string, options?: LocateOptions): Promise<Located> {
  const located = await (checkoutsIn(project.root).length > 0 ? locateInCheckouts : locate)(project, task, options);
  const { others, context } = await readJoined(project.root, { files: located.files.map(({ path }) => path) });
  if (others.length === 0) return located;
  const { ownerOf } = buildOwnership(context.modules);
  return { ...located, files: located.files.map((file) => ({ ...file, module: ownerOf(file.path) })) };
}
