// What every query shares: a fresh index, the owning modules, a bound on the answer, and reasons to doubt it.
import { importNameOf, unresolvedImports } from "../../languages/import-graph.js";
import { qualifiedName } from "../../languages/model.js";
import type { CodeIndex, Declaration, DeclarationKind, FileProblem, KindName } from "../../languages/model.js";
import { checkoutsIn } from "../../platform/checkouts.js";
import { badUsage, CmapError } from "../../platform/errors.js";
import { isWorkTreeTop } from "../../platform/git-folder.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { projectPath, type Project } from "../../platform/project.js";
import { didYouMean } from "../../platform/suggest.js";
import { plural, shellQuote } from "../../platform/text.js";
import { loadIndex } from "../index/load.js";
import { readRolesAndOwners } from "../roles-and-owners.js";
import { unreadImportWarnings } from "./unread.js";

export interface Bounded {
  /** The most rows in each list; 0 for all. Each query has a default that fits a screen. */
  limit?: number;
}

export interface Answer {
  /** How many rows there are before the limit. */
  total: number;
  truncated: boolean;
  /** Why the answer may be incomplete: files that did not parse, imports that did not resolve. */
  warnings: string[];
}

export interface Located {
  path: string;
  /** The module that owns the file, where `.context/` names one. */
  module?: string;
}

export interface SymbolRow extends Located {
  name: string;
  kind: DeclarationKind;
  /** Its own language's word for it, where that is not `kind`: a Go `class` is a `struct`. */
  kindName?: KindName;
  container?: string;
  exported: boolean;
  line: number;
  endLine: number;
  /** Their types, for one of several overloads. */
  parameters?: string[];
}

export interface Query {
  project: Project;
  index: CodeIndex;
  locate: (path: string) => Located;
}

/** Below this share of resolved imports, every answer about imports carries a warning. */
const LOW_SHARE = 0.95;

export async function openQuery(project: Project): Promise<Query> {
  const [checkout] = checkoutsIn(project.root).filter((name) => isWorkTreeTop(`${project.root}/${name}`));
  if (checkout && (await loadIndex(project.root)).files.size === 0)
    throw badUsage(
      "This folder holds checkouts, and only `code locate` looks in them all.",
      `Name one with: cmap -C ${shellQuote(checkout)} code …`,
    );
  const { roles, ownerOf } = await readRolesAndOwners(project.root);
  return { project, index: await loadIndex(project.root, roles), locate: (path) => ({ path, module: ownerOf(path) }) };
}

export function symbolRow({ locate }: Query, path: string, declaration: Declaration): SymbolRow {
  const { name, kind, kindName, container, exported, line, endLine, parameters } = declaration;
  return { name, kind, kindName, container, exported, ...locate(path), line, endLine, parameters };
}

export function modulesOf({ locate }: Query, paths: Iterable<string>): string[] {
  return unique([...paths].flatMap((path) => locate(path).module ?? [])).sort();
}

export function cut<T>(rows: readonly T[], limit: number): T[] {
  return rows.slice(0, limit > 0 ? limit : undefined);
}

export function totals(total: number, limit: number, warnings: string[] = []): Answer {
  return { total, truncated: limit > 0 && total > limit, warnings };
}

/** Several lists, each cut to the limit, with their lengths before it. */
export function cutLists<Lists extends Record<string, unknown[]>>(
  lists: Lists,
  limit: number,
): Lists & Omit<Answer, "warnings"> & { counts: Record<keyof Lists, number> } {
  const each = <T>(make: (list: unknown[]) => T): Record<keyof Lists, T> =>
    Object.fromEntries(Object.entries(lists).map(([key, list]) => [key, make(list)])) as Record<keyof Lists, T>;
  const lengths = Object.values(lists).map((list) => list.length);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const truncated = limit > 0 && Math.max(...lengths) > limit;
  return { ...(each((list) => cut(list, limit)) as Lists), counts: each((list) => list.length), total, truncated };
}

export function nonEmpty(text: string, what: string): string {
  if (text.trim()) return text.trim();
  throw new CmapError({ code: "bad-usage", message: `The ${what} is empty.`, fix: `Give a ${what}.` });
}

/** The project's files that a typed path can mean: itself, or those whose path ends with it. */
export function filesNamed({ project, index }: Query, typed: string): string[] {
  const path = projectPath(project, typed.replace(/^@(?=.*\.\w+$)/, ""));
  const exact = index.paths.filter((known) => known === path || known.normalize("NFC") === path);
  const ending = `/${typed.replaceAll("\\", "/").replace(/^\.?\//, "")}`;
  return exact.length > 0 ? exact : index.paths.filter((known) => known.endsWith(ending));
}

/** The one file that a typed path means, or an error that says why there is none. */
export function requireFile(query: Query, typed: string): string {
  const [path, ...others] = filesNamed(query, nonEmpty(typed, "file"));
  if (path !== undefined && others.length === 0) return path;
  if (path !== undefined) {
    const message = `"${typed}" fits ${others.length + 1} files: ${someOf([path, ...others], 8)}.`;
    throw new CmapError({ code: "ambiguous-file", message, fix: "Give more of the path." });
  }
  const { paths } = query.index;
  const folder = `${projectPath(query.project, typed)}/`;
  const message = paths.some((known) => known.startsWith(folder))
    ? `"${typed}" is a folder, not a file.`
    : `The project has no file "${typed}".${didYouMean(typed, paths)}`;
  throw new CmapError({
    code: "unknown-file",
    message,
    fix: "Check the path. Files that git ignores are not indexed.",
  });
}

export function describeProblem(path: string, { reason, line }: FileProblem): string {
  return line === undefined ? `${path} (skipped: ${reason})` : `${path}:${line} (syntax error)`;
}

export function importCounts(index: CodeIndex): { resolved: number; unresolved: number; share: number } {
  let [resolved, unresolved] = [0, 0];
  for (const { traits } of index.files.values()) {
    resolved += traits.resolved ?? 0;
    unresolved += traits.unresolved ?? 0;
  }
  return { resolved, unresolved, share: unresolved === 0 ? 1 : resolved / (resolved + unresolved) };
}

/** Warns of the files with a problem that `matter`. */
export function unreadWarnings(index: CodeIndex, matters: (path: string, problem: FileProblem) => boolean): string[] {
  const unread = [...index.files.values()].flatMap(({ path, traits: { problem } }) =>
    problem && matters(path, problem) ? [describeProblem(path, problem)] : [],
  );
  return unread.length > 0 ? [`${plural(unread.length, "file")} did not parse in full: ${someOf(unread, 3)}.`] : [];
}

/** Why an answer that follows imports to `paths` may miss something. An `empty` answer gets every reason. */
export function importWarnings(index: CodeIndex, paths: readonly string[], empty: boolean): string[] {
  const names = new Set(paths.map(importNameOf));
  const suspects = unresolvedImports(index)
    .filter(({ specifier }) => names.has(importNameOf(specifier)))
    .map(({ from, line, specifier }) => `${from}:${line} "${specifier}"`);
  const { share, unresolved } = importCounts(index);
  const low = `Only ${Math.floor(share * 100)}% of local imports are resolved (${unresolved} not), so this answer may be incomplete. See: cmap code status`;
  return [
    ...unreadWarnings(index, (path) => empty || paths.includes(path)),
    ...(suspects.length > 0 ? [`These unresolved imports may refer to this code: ${someOf(suspects, 3)}.`] : []),
    ...(share < LOW_SHARE ? [low] : []),
    ...unreadImportWarnings(index, paths),
  ];
}

export function labelOf(
  row: { kind: string } & Pick<SymbolRow, "kindName" | "name" | "container" | "parameters">,
): string {
  return `${row.kindName ?? row.kind} ${qualifiedName(row)}${row.parameters ? `(${row.parameters.join(", ")})` : ""}`;
}
