// A transaction stays in its own memory, whatever paths it was given.
import path from "node:path";
import { CmapError } from "../../platform/errors.js";
import { pathFrom, realPath, resolveInside } from "../../platform/files.js";
import { isWithin } from "../../platform/paths.js";
import { holdsMemory } from "../../platform/project.js";
import { shellQuote } from "../../platform/text.js";
import { CONTEXT } from "../layout.js";
import { loadPolicy } from "../store.js";
import { isTestOrExample } from "../usual-roles.js";
import type { Edit } from "./draft.js";

function refusal(path: string, what: string, fix: string): CmapError {
  return new CmapError({ code: "protected-file", message: `This file belongs to ${what}.`, path, fix });
}

/** Refuses edits inside a link, or in the `.context/` of a nested memory. One among tests or examples is just files. */
export async function refuseCrossings(root: string, edits: Edit[]): Promise<void> {
  const realRoot = realPath(root);
  const outside = edits
    .map(({ path: file }) => ({ file, real: pathFrom(realRoot, resolveInside(root, file)) }))
    .filter(({ real }) => !isWithin(real, CONTEXT));
  if (outside.length === 0) return;
  const links = Object.entries((await loadPolicy(root)).links)
    .map(([name, way]) => ({ name, folder: pathFrom(realRoot, realPath(path.resolve(root, way))) }))
    .filter(({ folder }) => folder !== ".");
  for (const { file, real } of outside) {
    const link = links.find(({ folder }) => isWithin(real, folder));
    if (link) throw refusal(file, `the link "${link.name}", which is only read`, "Change it in that project.");
    const [folder = "", inside] = real.split(`/${CONTEXT}/`);
    if (inside && holdsMemory(`${root}/${folder}`) && !isTestOrExample(folder))
      throw refusal(file, `the memory in ${folder}`, `Run the command with: -C ${shellQuote(folder)}`);
  }
}
