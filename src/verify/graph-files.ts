import { PATHS } from "../context/layout.js";
import type { Context } from "../context/model.js";
import { readContext, requireContext } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { edgesOf } from "../graph/edges.js";
import { projectGraph } from "../graph/projection.js";
import { CmapError } from "../platform/errors.js";
import type { Project } from "../platform/project.js";

function outdated(draft: Draft, context: Context): [path: string, text: string][] {
  const files = Object.entries(projectGraph(context)).map(([name, text]): [string, string] => [
    `${PATHS.graph}/${name}`,
    text,
  ]);
  const tight = (text = ""): string => text.replaceAll("\n\n", "\n");
  return files.filter(([path, text]) => tight(draft.read(path, Infinity)) !== tight(text));
}

/** The files of `graph/` that differ from what the docs give. Line ends and blank lines, which cmap 0.3 did not write, do not count. */
export function staleGraphFiles(draft: Draft, context: Context): string[] {
  return outdated(draft, context).map(([path]) => path);
}

/** Brings `graph/` up to date. While a doc cannot be read it writes nothing, since the graph would lose a module. */
export function writeGraph(draft: Draft, context: Context): void {
  if (context.problems.length > 0) return;
  for (const [path, text] of outdated(draft, context)) draft.writeBytes(path, Buffer.from(text));
}

async function wholeContext(root: string): Promise<Context> {
  requireContext(root);
  const context = await readContext(root);
  const [problem] = context.problems;
  if (problem) throw new CmapError({ ...problem, exitCode: 1 });
  return context;
}

/** Writes `graph/` from the canonical files. Refuses while any of them cannot be read. */
export async function buildGraph(
  { root }: Project,
  options: WriteOptions = {},
): Promise<Receipt & { modules: number; edges: number }> {
  requireContext(root);
  return transact(root, options, async (draft) => {
    const context = await wholeContext(root);
    writeGraph(draft, context);
    return { modules: context.modules.length, edges: edgesOf(context).length };
  });
}

/** Compares `graph/` with the canonical files, and writes nothing. */
export async function checkGraph({ root }: Project): Promise<{ upToDate: boolean; stale: string[] }> {
  const stale = staleGraphFiles(new Draft(root), await wholeContext(root));
  return { upToDate: stale.length === 0, stale };
}
