import { draftModule, nameTaken, type NewModule } from "../../context/edit/new-module.js";
import { findModule } from "../../context/lookup.js";
import { requireContext } from "../../context/read.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { isGlob } from "../../graph/ownership.js";
import { unique } from "../../platform/order.js";
import { projectPath, type Project } from "../../platform/project.js";
import { oneLine } from "../../platform/text.js";
import { writeGraph } from "../../verify/graph-files.js";
import { transactAsPerson } from "../reviewed-change.js";

/** Creates a module: its doc, its row in MAP.md and its place in the graph. `missingPaths` do not exist yet. */
export async function addModule(
  project: Project,
  module: NewModule,
  options: WriteOptions = {},
): Promise<Receipt & { id: string; docPath: string; missingPaths: string[] }> {
  requireContext(project.root);
  const id = module.id.normalize("NFC");
  const paths = unique((module.paths ?? []).map((path) => projectPath(project, path)));
  const aliases = unique((module.aliases ?? []).map(oneLine).filter(Boolean));
  return transactAsPerson(project.root, options, async (draft) => {
    const { context } = await draft.store();
    const twin = findModule(context, id);
    if (twin) throw nameTaken(twin.id, twin.docPath);
    const row = !context.mapRows.some((existing) => existing.module === id);
    const docPath = draftModule(draft, { confidence: "candidate", ...module, id, paths, aliases }, { row });
    writeGraph(draft, (await draft.store()).context);
    return { id, docPath, missingPaths: paths.filter((path) => !isGlob(path) && !draft.exists(path)) };
  });
}
