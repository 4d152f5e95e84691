// What every drafter starts from, read once.
import { importsOf } from "../../languages/import-graph.js";
import type { CodeIndex } from "../../languages/model.js";
import { isCodePath } from "../../languages/registry.js";
import type { Roles } from "../../languages/roles.js";
import { append, sumOf } from "../../platform/order.js";
import { foldersAbove, isWithin, nameOf, parentOf } from "../../platform/paths.js";
import { workByFile, weighCommits } from "../history-weights.js";
import { readHistory, type Commit } from "../history.js";
import { loadIndex } from "../index/load.js";
import { isNameable } from "../nameable.js";

export interface Codebase {
  root: string;
  index: CodeIndex;
  /** Program text without its tests, sorted. */
  sources: string[];
  /** The sources that are the product itself. */
  product: string[];
  /** Tests, with their helpers and fixtures. */
  tests: string[];
  /** The folders that have a manifest. */
  packages: Set<string>;
  /** Newest first. */
  commits: Commit[];
  /** For each product file, its share of recent work. They sum to 1, or to 0 with too little history. */
  workShares: Map<string, number>;
  /** For each product file, the product files that import it. */
  importers: Map<string, string[]>;
}

const MANIFEST =
  /^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?|composer\.json|mix\.exs|pubspec\.yaml|.+\.(csproj|gemspec))$/;
const LEAST_COMMITS = 30;
const HALF_LIFE_IN_COMMITS = 500;

function workSharesOf(commits: Commit[], roles: Roles, product: string[]): Map<string, number> {
  const files = new Set(product);
  const work = weighCommits(commits, roles).filter(({ commit }) => commit.files.some((file) => files.has(file)));
  const weights = [...workByFile(work.length < LEAST_COMMITS ? [] : work, HALF_LIFE_IN_COMMITS)].filter(([file]) =>
    files.has(file),
  );
  const total = sumOf(weights, ([, weight]) => weight);
  return new Map(weights.map(([file, weight]) => [file, weight / total]));
}

/** The folder of the nearest manifest above a file. */
export function packageOf({ packages }: Codebase, path: string): string {
  return foldersAbove(parentOf(path)).find((folder) => packages.has(folder)) ?? ".";
}

export function workShareOf({ workShares }: Codebase, files: readonly string[]): number {
  return files.reduce((sum, file) => sum + (workShares.get(file) ?? 0), 0);
}

/** The code in the folders of `except` is left to the memories that they hold. */
export async function readCodebase(root: string, except: string[] = []): Promise<Codebase> {
  const index = await loadIndex(root);
  const { roles } = index;
  const { commits } = readHistory(root);
  const code = index.paths.filter(
    (path) => isCodePath(path) && !except.some((folder) => isWithin(path, folder)) && isNameable(path),
  );
  const sources = code.filter(roles.isNonTestCode);
  const product = sources.filter(roles.isProduct);
  const importers = new Map<string, string[]>();
  for (const file of product) for (const target of importsOf(index, file)) append(importers, target, file);
  const packages = new Set(index.paths.filter((path) => MANIFEST.test(nameOf(path))).map(parentOf));
  const tests = code.filter(roles.isTest);
  return {
    root,
    index,
    sources,
    product,
    tests,
    packages,
    commits,
    workShares: workSharesOf(commits, roles, product),
    importers,
  };
}
