// Files that a task names outright, by path or by symbol.
import { hasExtension, pathsIn, tailsOf } from "../../graph/rank-paths.js";
import { isCodePath } from "../../languages/registry.js";
import { nameKey, type FileIndex } from "./file-index.js";
import { framesIn, loneSymbolIn } from "./mentions.js";
import { recordsWith } from "./term-index.js";

/** A name that more files share, such as `index.ts`, singles out none. */
const MOST_NAMESAKES = 3;
const MOST_FRAMES = 10;

function filesAt(paths: string[], typed: string): number[] {
  for (const tail of tailsOf(typed)) {
    // Another project's `index.js` is not ours.
    if (tail !== typed && !tail.includes("/") && !paths.includes(tail)) break;
    const exact = paths.indexOf(tail);
    if (exact >= 0) return [exact];
    const ending = `/${tail}`;
    const found = paths.flatMap((path, file) => (path.endsWith(ending) ? [file] : []));
    if (found.length > 0) return found;
  }
  return [];
}

function filesDeclaring(index: FileIndex, symbol: string): number[] {
  const exact = recordsWith(index, nameKey(symbol)).records;
  const product = exact.filter((file) => index.header.kinds[file] === 0);
  return product.length > 0 ? product : exact;
}

/** For each path in the task, the likeliest cause first, the files that it may mean. */
export function filesNamed({ header }: FileIndex, task: string): number[][] {
  // In a sentence, `package.json` is more often what the code reads than the file to change.
  const meant = (path: string): boolean => path.includes("/") || isCodePath(path) || path === task.trim();
  // Each path of a trace is tried against all of `paths`, so those that the task cannot mean are left out.
  const stems = new Set(task.match(/(?<!\w)\w*(?=\.\w)/g));
  const stemOf = (path: string): string =>
    /\w*$/.exec(path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf(".")))?.[0] ?? "";
  const paths = stems.size > 0 ? header.paths.filter((path) => stems.has(stemOf(path))) : [];
  return pathsIn(task, { names: header.names, paths })
    .filter((path) => hasExtension(path) && meant(path))
    .slice(0, 3 * MOST_FRAMES)
    .map((path) => filesAt(paths, path).map((at) => header.paths.indexOf(paths[at] as string)));
}

/** Groups of files, the likeliest cause first; the files of one group share a name. */
export function namedIn(index: FileIndex, task: string): number[][] {
  const byPath = filesNamed(index, task);
  const lone = loneSymbolIn(task);
  // A trace through built code names no file of ours, but its functions are still ours.
  const symbols = byPath.some((files) => files.length > 0)
    ? []
    : (lone ? [lone] : framesIn(task)).slice(0, MOST_FRAMES);
  const bySymbol = symbols.map((symbol) => filesDeclaring(index, symbol));
  return [...byPath, ...bySymbol].filter((files) => files.length > 0 && files.length <= MOST_NAMESAKES);
}
