// One name can be declared once for each platform: under Go's build tags, Rust's `cfg`, or a Python `try: import`.
import { groupBy } from "../../../platform/order.js";
import { importersOf } from "../../import-graph.js";
import { qualifiedName, type CodeIndex } from "../../model.js";
import type { Member, Sources } from "./sources.js";

/** The files that may stand in for `path`. It is certain (true) where one import of a whole module names both. */
function alternativesOf(index: CodeIndex, path: string): Map<string, boolean> {
  const found = new Map<string, boolean>();
  for (const importer of importersOf(index, path)) {
    const imports = index.files.get(importer)?.imports ?? [];
    const bound = imports.flatMap(({ names, paths, implicit }) =>
      implicit || names.length !== 1 ? [] : names.map(({ name, as = name }) => ({ as, paths })),
    );
    for (const [as, rivals] of groupBy(bound, ({ as }) => as)) {
      const paths = rivals.flatMap((one) => one.paths);
      if (as !== "*" && paths.includes(path)) for (const other of paths) found.set(other, !!found.get(other));
    }
    for (const { names, paths } of imports)
      if (names[0]?.name === "*" && paths.includes(path)) for (const other of paths) found.set(other, true);
  }
  found.delete(path);
  return found;
}

/** The declarations of the same name that a use may reach in place of this one, and whether that is certain. */
export function twinsOf(sources: Sources, { source, declaration }: Member): Map<Member, boolean> {
  const name = qualifiedName(declaration);
  const isTwin = (other: Member["declaration"]): boolean => !other.local && qualifiedName(other) === name;
  return new Map(
    [...alternativesOf(sources.index, source.path)].flatMap(([path, isCertain]) => {
      const members = sources.index.files.get(path)?.declarations.some(isTwin) ? sources.open(path).members : [];
      return members.filter((one) => isTwin(one.declaration)).map((twin) => [twin, isCertain] as const);
    }),
  );
}
