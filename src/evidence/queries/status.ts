import { unresolvedImports } from "../../languages/import-graph.js";
import type { FileProblem, CodeIndex } from "../../languages/model.js";
import { languageOf, isCodePath, isIndexable } from "../../languages/registry.js";
import { groupBy } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { cut, importCounts, openQuery, totals, type Answer, type Bounded, type Located } from "./answer.js";
import { readsImportsOf } from "./unread.js";

export interface CodeStatus extends Answer {
  files: number;
  declarations: number;
  /** All program text, the largest first. `reads` is how much of it cmap understands. */
  languages: { name: string; files: number; reads: "all" | "declarations" | "nothing" }[];
  /** Imports of the project's own files. `share` is from 0 to 1. */
  imports: { resolved: number; unresolved: number; share: number };
  unresolved: (Located & { line: number; specifier: string })[];
  /** How many files were left out, and how many were read only as far as they parse. */
  skipped: number;
  partial: number;
  problems: (Located & FileProblem)[];
}

function languagesOf({ paths }: CodeIndex): CodeStatus["languages"] {
  const labelOf = (path: string): string => languageOf(path).names.join(", ") || path.slice(path.lastIndexOf("."));
  return [...groupBy(paths.filter(isCodePath), labelOf)]
    .map(([name, [first, ...others]]): CodeStatus["languages"][number] => ({
      name,
      files: others.length + 1,
      reads: readsImportsOf(first) ? "all" : isIndexable(first) ? "declarations" : "nothing",
    }))
    .sort((a, b) => b.files - a.files);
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
    languages: languagesOf(index),
    imports: importCounts(index),
    unresolved: cut(unresolved, limit),
    skipped: problems.length - partial,
    partial,
    problems: cut(problems, limit),
    ...totals(Math.max(unresolved.length, problems.length), limit),
    total: unresolved.length + problems.length,
  };
}
