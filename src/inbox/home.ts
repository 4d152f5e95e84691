// Which doc a scoped fact belongs in.
import type { FactScope } from "../context/model.js";
import { type Ownership, holderOf, isGlob, covers } from "../graph/ownership.js";
import { USUAL_ROLES } from "../languages/roles.js";
import { statOf, readSource } from "../platform/files.js";
import { listProjectFiles } from "../platform/list-files.js";
import { unique } from "../platform/order.js";
import { leftOutOf } from "../platform/sparse.js";
import { type Change, isScopedChange, moduleOf } from "./change.js";

/** Gives a scoped fact that names no module those that hold its files. With no one holder, it stays the project's. */
export function atHome<C extends Change>(change: C, ownership: Ownership): C {
  if (!isScopedChange(change) || moduleOf(change) !== undefined) return change;
  const { kind, appliesTo = [] } = change;
  if (kind !== "decision") return { ...change, module: holderOf(ownership, appliesTo) };
  return { ...change, modules: unique(appliesTo.flatMap((path) => holderOf(ownership, [path]) ?? [])) };
}

/** The files that declare a symbol. A language with no parser is left to the files that the fact names. */
async function declaringFiles(root: string, symbols: string[]): Promise<Map<string, string[]>> {
  const index = await (await import("../evidence/index/load.js")).loadIndex(root);
  const { declarationsNamed } = await import("../evidence/queries/find.js");
  const filesOf = (name: string): string[] => {
    const all = declarationsNamed(index, [name], 0).map(({ path }) => path);
    // A test's stand-in has the same name, and says nothing about where the fact belongs.
    const own = all.filter(USUAL_ROLES.isNonTestCode);
    return own.length > 0 ? own : all;
  };
  return new Map(symbols.map((name) => [name, filesOf(name)]));
}

/** The files that a typed scope stands for, and a warning for each part of it that stands for nothing. */
export async function findScope(
  root: string,
  { appliesTo = [], symbols = [] }: Partial<FactScope>,
): Promise<{ files: string[]; warnings: string[] }> {
  const isThere = (path: string): boolean =>
    !!statOf(`${root}/${path}`) ||
    (isGlob(path) && listProjectFiles(root).some((file) => covers(path, file.path))) ||
    leftOutOf(root).files.some((file) => covers(path, file));
  const warnings = appliesTo
    .filter((path) => !isThere(path))
    .map((path) => `No file is at ${path}, so the fact applies to none yet.`);
  if (symbols.length === 0) return { files: appliesTo, warnings };
  if (appliesTo.length > 0) {
    const texts = appliesTo.map((path) => (statOf(`${root}/${path}`)?.isFile() ? readSource(root, path) : undefined));
    const absent = symbols.filter((name) =>
      texts.every((text) => text?.includes(name.split(".").at(-1) ?? "") === false),
    );
    return {
      files: appliesTo,
      warnings: [...warnings, ...absent.map((name) => `${name} is not in ${appliesTo.join(" or ")}.`)],
    };
  }
  const declared = await declaringFiles(root, symbols);
  const unknown = symbols.filter((name) => !declared.get(name)?.length);
  return {
    files: unknown.length > 0 ? [] : [...declared.values()].flat(),
    warnings: unknown.map((name) => `cmap found no declaration of ${name}. Name its file with --file.`),
  };
}
