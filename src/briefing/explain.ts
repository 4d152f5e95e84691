import { requireModule } from "../context/lookup.js";
import { dependentsOf, edgesOf, type Edge } from "../graph/edges.js";
import { readJoined } from "../memories/read.js";
import { docWarnings } from "../platform/errors.js";
import type { Project } from "../platform/project.js";

export interface ModuleExplanation {
  id: string;
  docPath: string;
  purpose: string;
  paths: string[];
  exclude: string[];
  aliases: string[];
  outgoing: Edge[];
  incoming: Edge[];
  dependents: string[];
  /** Docs and links that could not be read, whose relations are missing. */
  warnings: string[];
}

/** One module's paths, and the relations that leave and reach it. Throws `unknown-module`. */
export async function explainModule({ root }: Project, module: string): Promise<ModuleExplanation> {
  const { context } = await readJoined(root);
  const { id, docPath, purpose, paths, exclude, aliases } = requireModule(context, module);
  const edges = edgesOf(context);
  const [outgoing, incoming] = [edges.filter(({ from }) => from === id), edges.filter(({ to }) => to === id)];
  const [dependents, warnings] = [dependentsOf(context, id), docWarnings(context)];
  return { id, docPath, purpose, paths, exclude, aliases, outgoing, incoming, dependents, warnings };
}
