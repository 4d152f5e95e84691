import { commitsAfter } from "../platform/git.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import type { DriftFinding } from "./model.js";
import { driftReport } from "./report.js";

export interface Work {
  files: string[];
  /** The modules that own them. */
  modules: string[];
  /** A finding from a commit that this ref has too is older than the work. By default, none counts as older. */
  since?: string;
}

/** These may rest on several files of a module, and point at only one. */
const MODULE_WIDE = new Set(["exports-changed", "relation-dead"]);

/** The facts that a piece of work put in doubt. */
export async function findingsCausedBy(project: Project, { files, modules, since }: Work): Promise<DriftFinding[]> {
  if (files.length === 0) return [];
  const { root } = project;
  const near = (await driftReport(project)).findings.filter(
    ({ code, module = "", source }) =>
      files.some((file) => isWithin(file, source.path)) || (MODULE_WIDE.has(code) && modules.includes(module)),
  );
  if (since === undefined || near.every(({ commit }) => !commit)) return near;
  const own = commitsAfter(root, since);
  return near.filter(({ commit }) => !commit || own.has(commit));
}
