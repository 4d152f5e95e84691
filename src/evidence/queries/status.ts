import { unresolvedImports } from "../../languages/import-graph.js";
import type { FileProblem } from "../../languages/model.js";
import type { Project } from "../../platform/project.js";
import { cut, importCounts, openQuery, totals, type Answer, type Bounded, type Located } from "./answer.js";

export interface CodeStatus extends Answer {
  files: number;
  declarations: number;
  /** Imports of the project's own files. `share` is from 0 to 1. */
  imports: { resolved: number; unresolved: number; share: number };
  unresolved: (Located & { line: number; specifier: string })[];
  /** How many files were left out, and how many were read only as far as they parse. */
  skipped: number;
  partial: number;
  problems: (Located & FileProblem)[];
}

/** Refreshes the index, and says how much of the code it understands. */
export async function codeStatus(project: Project, { limit = 15 }: Bounded = {}): Promise<CodeStatus> {
  const { index, locate } = await openQuery(project);
  const files = [...index.files.values()].sort((a, b) => index.roles.distance(a.path) - index.roles.distance(b.path));
  const unresolved = unresolvedImports(index)
    .toSorted((a, b) => index.roles.distance(a.from) - index.roles.distance(b.from))
    .map(({ from, line, specifier }) => ({ ...locate(from), line, specifier }));
  const problems = files.flatMap(({ path, traits }) =>
    traits.problem ? [{ ...locate(path), ...traits.problem }] : [],
  );
  const partial = problems.filter(({ reason }) => reason === "syntax-error").length;
  return {
    files: files.length,
    declarations: files.reduce((sum, file) => sum + file.declarations.length, 0),
    imports: importCounts(index),
    unresolved: cut(unresolved, limit),
    skipped: problems.length - partial,
    partial,
    problems: cut(problems, limit),
    ...totals(Math.max(unresolved.length, problems.length), limit),
    total: unresolved.length + problems.length,
  };
}
