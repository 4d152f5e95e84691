import { reachesMemory } from "../platform/checkouts.js";
import { hasContext, openProject, type Project } from "../platform/project.js";
import { ADAPTERS } from "./adapters/index.js";

/** The project that a hook or server is for. A plugin's may be started outside it, and then the host names it. */
export function hostProject(started: Project): Project {
  if (hasContext(started.root)) return started;
  const named = Object.values(ADAPTERS).map(({ rootVariable }) => rootVariable && process.env[rootVariable]);
  const root = named.find((folder) => folder && reachesMemory(folder));
  return root ? openProject(root) : started;
}
