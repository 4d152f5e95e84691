// The files that a task names: typed paths, and the frames of a stack trace from any machine.
import { unique } from "../platform/order.js";
import { normalisePath } from "../platform/paths.js";

const FOREIGN = /(^|\/)(node_modules|site-packages|dist-packages)\/|^node:/;
const EXTENSION = /[^./]\.[A-Za-z]\w{0,6}$/;
const MOST_PATHS = 200;
const LONGEST_PATH = 400;

export function hasExtension(path: string): boolean {
  return EXTENSION.test(path);
}

function cleanPath(typed: string): string {
  const bare = typed
    .replace(/^[([{]+(?![^/]*[)\]]\/)|^\w*@(?=\/|\w+:\/\/)/, "")
    .replace(/(\.\w+)([:#?(]|[)\]}]+(?!\/)).*$/, (whole, extension: string) =>
      /^\.\w+:\d+\//.test(whole) ? whole : extension,
    )
    .replace(/(:\d+)*[.:!?)]*$/, "");
  return normalisePath(bare);
}

/** What may be paths in the task, normalised, the likeliest cause first. Dependencies' files are left out. */
export function pathsIn(task: string): string[] {
  if (!/[\\/]|\.[A-Za-z]/.test(task)) return [];
  // A path with spaces can only be told from prose by its quotes, its brackets or its having the line to itself.
  const spaced = task.split(/["'`\n]| \(/).filter((piece) => piece.includes("/") && piece.trim().includes(" "));
  const pieces = [...task.split(/[\s"'`<>,;|=，。：（）]+/), ...spaced].filter((piece) => piece.length <= LONGEST_PATH);
  const paths = unique(pieces.filter((piece) => /[\\/.]/.test(piece)))
    .map((piece) => cleanPath(piece.trim()))
    .filter((path) => (path.includes("/") || hasExtension(path)) && !FOREIGN.test(path));
  const ordered = task.includes("most recent call last") ? paths.reverse() : paths;
  return unique(ordered).slice(0, MOST_PATHS);
}

/** `a/b/c`, `b/c`, `c`: a path from another machine is one of ours behind an unknown prefix. */
export function tailsOf(path: string): string[] {
  return path.split("/").map((_, at, parts) => parts.slice(at).join("/"));
}
