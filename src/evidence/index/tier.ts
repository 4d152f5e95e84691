import { isTestPath } from "../../platform/paths.js";

/** 0 for production code, 1 for examples and benchmarks, 2 for tests. */
export function tierOf(path: string): number {
  if (isTestPath(path)) return 2;
  return /(^|\/)(examples?|bench(marks?)?|playground|_*fixtures?_*|demos?)\//.test(path) ? 1 : 0;
}

export function productionFirst(paths: readonly string[]): string[] {
  return paths.toSorted((a, b) => tierOf(a) - tierOf(b));
}
