import { groupBy, unique } from "../platform/order.js";
import { nameOf } from "../platform/paths.js";
import { buildOwnership, covers, type Territory } from "./ownership.js";
import { hasExtension, pathsIn, tailsOf } from "./rank-paths.js";

export interface NamedFile {
  path: string;
  owners: string[];
}

/** How many of the file's folders and names the module spells out: none for a catch-all. */
function closeness(module: Territory | undefined, file: string): number {
  const fitting = module?.paths.filter((pattern) => covers(pattern, file)) ?? [];
  return Math.max(0, ...fitting.map((pattern) => pattern.split("/").filter((part) => !/^\.$|\*/.test(part)).length));
}

/** The files that the task names, with their owners, the likeliest cause first. */
export function namedFiles({ modules, name }: { modules: Territory[]; name?: string }, task: string): NamedFile[] {
  const paths = pathsIn(task, { names: name ? [name] : [], paths: modules.flatMap((module) => module.paths) });
  if (paths.length === 0) return [];
  const ownership = buildOwnership(modules);
  const byId = new Map(modules.map((module) => [module.id, module]));
  const listed = groupBy(
    modules.flatMap((module) => module.paths),
    nameOf,
  );

  function resolve(path: string): NamedFile | undefined {
    let best: NamedFile | undefined;
    let bestFit = 0;
    for (const tail of tailsOf(path)) {
      // `and/or` and `text/html` are not paths, so only a file may stand behind an unknown prefix.
      if (tail !== path && !hasExtension(path) && !tail.includes("/")) continue;
      const owners = ownership.ownersOf(tail);
      const fit = closeness(byId.get(owners[0] ?? ""), tail);
      if (fit > 0 && fit >= bestFit) [best, bestFit] = [{ path: tail, owners }, fit];
    }
    if (best || !hasExtension(path)) return best;
    const longer = listed.get(nameOf(path))?.filter((known) => known.endsWith(`/${path}`)) ?? [];
    const owners = unique(longer.flatMap((known) => ownership.ownersOf(known)));
    return owners.length === 1 ? { path: longer[0] ?? path, owners } : undefined;
  }

  const found = paths.flatMap((path) => {
    const file = resolve(path);
    return file ? [{ file, isSpaced: path.includes(" ") }] : [];
  });
  // A sentence is tried as a path with spaces too, so `fix pkg/cmd/a.go now` also gives `cmd/a.go now`.
  const repeats = ({ path }: NamedFile): boolean => {
    const [start = ""] = path.split(" ");
    const isSame = (other: string): boolean => other.endsWith(`/${start}`) || (other === start && hasExtension(start));
    return found.some(({ file, isSpaced }) => !isSpaced && isSame(file.path));
  };
  const named = found.filter(({ file, isSpaced }) => !isSpaced || !repeats(file)).map(({ file }) => file);
  if (named.length > 0) return named;
  // A catch-all owns every path, even one that is not ours, so it only gets what no other module claims.
  const files = paths.filter((path) => hasExtension(path) && path.includes("/") && !path.includes(":"));
  return files.map((path) => ({ path, owners: ownership.ownersOf(path) }));
}
