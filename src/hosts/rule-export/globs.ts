// A fact's reach, in the plain globs that every host reads alike.
import { type Territory, type Ownership, covers, fixedPart } from "../../graph/ownership.js";
import { statOf } from "../../platform/files.js";
import { groupBy, unique } from "../../platform/order.js";
import { nameOf, parentOf, isWithin } from "../../platform/paths.js";

/** Hosts disagree on how to escape these, and `?` matches each. */
const SPECIAL = /[[\]{}(),"'\\!#*?]/g;

function literal(path: string): string {
  return path.replace(SPECIAL, "?");
}

/** Commas part one glob from the next, so `{a,b}` is written out. */
function withoutBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices === undefined
    ? [glob]
    : choices.split(",").flatMap((choice) => withoutBraces(`${before}${choice}${after}`));
}

/** The globs for a file, folder or glob. */
export function globsFor(root: string, pattern: string): string[] {
  if (pattern === ".") return ["**"];
  const stat = statOf(`${root}/${pattern}`);
  if (stat || !/[*?{]/.test(pattern)) {
    const isFolder = stat?.isDirectory() ?? !nameOf(pattern).includes(".");
    return [literal(pattern) + (isFolder ? "/**" : "")];
  }
  return withoutBraces(pattern).map((glob) => {
    const plain = glob.replace(/\[[^\]/]*\]|[(),"'\\]/g, (sign) => (sign.length > 1 ? "*" : "?"));
    return /\*$|\.\w+$/.test(plain) ? plain : `${plain}/**`;
  });
}

/** The fewest globs for those of a folder's files that are a module's own. */
function ownPart(folder: string, files: string[], isOwn: (file: string) => boolean): string[] {
  if (!files.some(isOwn)) return [];
  const base = folder === "." ? "" : `${folder}/`;
  if (files.every(isOwn)) return [`${literal(base)}**`];
  const parts = groupBy(files, (file) =>
    parentOf(file) === folder ? "" : base + file.slice(base.length).split("/")[0],
  );
  return [...parts].flatMap(([inner, held]) => {
    if (inner) return ownPart(inner, held, isOwn);
    return held.every(isOwn) && base ? [`${literal(base)}*`] : held.filter(isOwn).map(literal);
  });
}

/** No host can leave a path out, so a module with another inside it is spelled out around that one. */
export function moduleGlobs(root: string, { id, paths }: Territory, files: string[], ownership: Ownership): string[] {
  const isOwn = (file: string): boolean => ownership.ownersOf(file).includes(id);
  return unique(
    paths.flatMap((pattern) => {
      if (files.every((file) => !covers(pattern, file) || isOwn(file))) return globsFor(root, pattern);
      const folder = fixedPart(pattern);
      return ownPart(
        folder,
        files.filter((file) => isWithin(file, folder)),
        isOwn,
      );
    }),
  );
}
