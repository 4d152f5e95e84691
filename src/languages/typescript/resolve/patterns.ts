// The files behind a glob import.
import picomatch from "picomatch/posix.js";
import { isWithin } from "../../../platform/paths.js";
import type { Import } from "../../model.js";

/** The folder that a glob starts in, as an import would name it, and the rest. */
function split(glob: string): [folder: string, rest: string] {
  const cut = glob.lastIndexOf("/", glob.search(/[*?{]|[!+@]\(|$/)) + 1;
  return [glob.slice(0, cut) || "/", glob.slice(cut)];
}

/** What an import without a pattern could call a file. */
function spellingsOf(path: string): string[] {
  const stem = path.replace(/\.([cm]?[jt]sx?|json|vue)$/, "");
  return [path, path.replace(/\.([cm]?)tsx?$/, ".$1js"), stem, stem.replace(/\/index$/, "")];
}

function filterOf(literal: string | undefined): RegExp | undefined {
  const cut = literal?.lastIndexOf("/") ?? 0;
  try {
    return literal ? new RegExp(literal.slice(1, cut), literal.slice(cut + 1).replace(/[gy]/g, "")) : undefined;
  } catch {
    return undefined;
  }
}

/** `folderOf` gives the project's folder that a specifier names. */
export function filesMatching(
  paths: readonly string[],
  { specifier, pattern = {} }: Import,
  folderOf: (specifier: string) => string | undefined,
): string[] {
  const filter = filterOf(pattern.filter);
  function matcher(glob: string): (path: string) => boolean {
    const [start, rest] = split(pattern.computed ? glob.replace(/\?.*$/, "") : glob);
    const folder = glob.startsWith("**") ? "." : folderOf(start);
    if (folder === undefined || !rest) return () => false;
    const fits = picomatch(rest);
    return (path) => {
      if (!isWithin(path, folder)) return false;
      const name = folder === "." ? path : path.slice(folder.length + 1);
      return (
        (pattern.computed ? spellingsOf(name) : [name]).some((one) => fits(one)) && (filter?.test(`./${name}`) ?? true)
      );
    };
  }
  const [isTaken, leftOut] = [matcher(specifier), (pattern.except ?? []).map(matcher)];
  return paths.filter((path) => isTaken(path) && !leftOut.some((fits) => fits(path)));
}
