import path from "node:path";
import type { Context } from "../context/model.js";
import { findingThrough } from "../memories/findings.js";
import { reading } from "../memories/members.js";
import { idsIn } from "../memories/names.js";
import { pathFrom } from "../platform/files.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import { doubts, type DoubtOptions } from "./doubts.js";
import { inOrder, type Doubt } from "./model.js";

/**
 * The doubts of this memory, of those around it, and of the nested ones that hold one of the modules, files or `places`.
 * A link's facts are about its own code, and its own CI checks them.
 */
export async function joinedDoubts(
  project: Project,
  { others = [] }: Context,
  { modules, files, history, places = files }: DoubtOptions & { places?: readonly string[] },
): Promise<Doubt[]> {
  const found = await doubts(project, { modules, files, history });
  for (const other of others) {
    const { name, kind, folder, owners = [] } = other;
    const ids = modules && idsIn(name, modules);
    const isAtHand = kind === "nested" && (ids?.length || places?.some((place) => isWithin(place, folder)));
    if (!isAtHand && kind !== "outer") continue;
    const root = path.resolve(project.root, folder);
    const asked = {
      history,
      modules: ids && [...ids, ...owners],
      files: files?.map((file) => pathFrom(root, path.join(project.root, file))),
    };
    const theirs = await reading(project.root, { kind, root }, () => doubts({ root, cwd: root }, asked));
    found.push(...theirs.map((doubt) => findingThrough(other, doubt)));
  }
  return inOrder(found);
}
