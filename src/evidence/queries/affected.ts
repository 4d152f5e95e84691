import { importNameOf, unresolvedImports } from "../../languages/import-graph.js";
import type { CodeIndex } from "../../languages/model.js";
import { isIndexable, languageOf } from "../../languages/registry.js";
import { CmapError } from "../../platform/errors.js";
import { changedFiles, throwIfRefused } from "../../platform/git.js";
import { someOf } from "../../platform/lists.js";
import { unique, uniqueBy } from "../../platform/order.js";
import { isWithin, nameOf } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { filesReaching, nearestFirst, testsReaching, type Reached, holdsTests } from "../index/reach.js";
import { cut, filesNamed, importWarnings, modulesOf, openQuery, requireFile, nonEmpty, totals } from "./answer.js";
import type { Answer, Bounded, Located, Query } from "./answer.js";
import { declarationsNamed } from "./find.js";
import { requireSymbol } from "./symbol.js";
import { symbolReach, type ReachedFile } from "./symbol-reach.js";
import { testCommand } from "./test-command.js";
import { testWarnings } from "./test-warnings.js";

export interface AffectedOptions extends Bounded {
  /** Adds the files that git sees as changed. */
  changed?: boolean;
  /** The file that declares a symbol among the targets. */
  in?: string;
}

export interface AffectedTest extends Located {
  /** 0 for a test that is itself a target. */
  hops: number;
  reason: string;
  typeOnly: boolean;
}

export interface AffectedResult extends Answer {
  /** The files and symbols asked about. */
  targets: string[];
  /** The modules that own them. */
  modules: string[];
  tests: AffectedTest[];
  /** Runs the listed tests from the root, where the runner can be told. */
  command?: string;
}

export function importReason({ hops, via, names, typeOnly }: Reached): string {
  if (hops === 0) return "is itself changed";
  if (hops > 1) return `through ${via}`;
  return `imports ${typeOnly ? "only types: " : ""}${names.length > 0 ? `${someOf(names, 3)} from ` : ""}${nameOf(via ?? "")}`;
}

/** Tests as an answer lists them, with the command that runs them. */
export function testRows({ index, locate }: Query, tests: ReachedFile[]): Pick<AffectedResult, "tests" | "command"> {
  const rows = tests.map(({ path, hops, reason, typeOnly }) => ({ ...locate(path), hops, reason, typeOnly }));
  return { tests: rows, command: testCommand(index, rows) };
}

function changedPaths({ root }: Project): string[] {
  const changed = changedFiles(root);
  if (changed) return changed;
  throwIfRefused(root);
  throw new CmapError({ code: "no-git", message: "--changed needs a git repository.", fix: "Name the files instead." });
}

/** A deleted file is in no edge any more, so its users are found by their unresolved imports, or as its language says. */
function usersOfDeleted(index: CodeIndex, deleted: string[]): string[] {
  const names = new Set(deleted.map(importNameOf));
  const importers = unresolvedImports(index).filter(({ specifier }) => names.has(importNameOf(specifier)));
  const others = [...index.files.values()].filter((file) => {
    const language = languageOf(file.path);
    return deleted.some((path) => language.matches(path) && language.mayHaveUsed?.(file, path));
  });
  return unique([...importers.map(({ from }) => from), ...others.map(({ path }) => path)]);
}

/** Whether a target names a file, as opposed to a symbol such as `Context.json` or `src/a.ts:run`. */
export function readsAsPath(query: Query, target: string): boolean {
  if (/\.\w+:[#\w$.]+$/.test(target)) return false;
  return /[\\/]/.test(target) || isIndexable(target) || filesNamed(query, target).length > 0;
}

/** The files that a target names, or undefined for a symbol. A bare word is a folder only if nothing declares it. */
function filesOf(query: Query, target: string): string[] | undefined {
  const folder = projectPath(query.project, nonEmpty(target, "file or symbol"));
  const inside = [...query.index.files.keys()].filter((path) => isWithin(path, folder));
  if (readsAsPath(query, target)) return inside.length > 0 ? inside : [requireFile(query, target)];
  return inside.length > 0 && declarationsNamed(query.index, [target], 0).length === 0 ? inside : undefined;
}

/** The tests that reach some files, folders or symbols: the nearest first, each with the reason. */
export async function affectedTests(
  project: Project,
  targets: readonly string[],
  options: AffectedOptions = {},
): Promise<AffectedResult> {
  const { limit = 20, changed } = options;
  if (targets.length === 0 && !changed) {
    throw new CmapError({
      code: "bad-usage",
      message: "Nothing to look up.",
      fix: "Name a file or symbol, or pass --changed.",
    });
  }
  const query = await openQuery(project);
  const { index } = query;
  const named = targets.map((target) => ({ target, files: filesOf(query, target) }));
  const dirty = changed ? changedPaths(project) : [];
  const present = new Map(index.paths.map((path) => [path.normalize("NFC"), path]));
  const files = unique([
    ...named.flatMap((each) => each.files ?? []),
    ...dirty.flatMap((path) => present.get(path) ?? []),
  ]);
  const deleted = dirty.filter((path) => !present.has(path));
  const found: ReachedFile[] = [
    ...testsReaching(index, files).map((test) => ({ ...test, reason: importReason(test) })),
    ...testsReaching(index, usersOfDeleted(index, deleted)).map((test) => ({
      ...test,
      hops: test.hops + 1,
      reason: test.via ? `through ${test.via}` : "may use a deleted file",
    })),
  ];
  const symbols = named.flatMap(({ target, files }) => (files ? [] : requireSymbol(query, target, options.in)));
  const reached = filesReaching(index, files).map(({ path }) => path);
  for (const symbol of symbols) {
    const { files: users } = await symbolReach(index, symbol);
    reached.push(...users.map(({ path }) => path));
    found.push(...users.filter(({ path }) => holdsTests(index, path)));
  }
  const homes = [...files, ...symbols.map((symbol) => symbol.path)];
  const tests = uniqueBy(nearestFirst(found, homes), (test) => test.path);
  const warnings = [...symbols.flatMap((symbol) => symbol.notes), ...importWarnings(index, homes, tests.length === 0)];
  warnings.push(...testWarnings(index, [...files, ...deleted], reached, cut(tests, limit)));
  return {
    targets: unique([...named.map(({ target, files }) => (files?.length === 1 && files[0]) || target), ...dirty]),
    modules: modulesOf(query, [...homes, ...deleted]),
    ...testRows(query, cut(tests, limit)),
    ...totals(tests.length, limit, warnings),
  };
}
