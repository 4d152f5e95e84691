// The files that a task names: typed paths, and the frames of a stack trace from any machine.
import { unique } from "../platform/order.js";
import { normalisePath } from "../platform/paths.js";
import { installedAt, jvmFrame, sourceOf, type Home } from "./installed-paths.js";
import { withoutTemplate } from "./issue-template.js";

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

function ownPath(typed: string, home?: Home): string | undefined {
  const path = cleanPath(typed);
  const installed = jvmFrame(typed) ?? installedAt(path);
  if (installed) return home && sourceOf(installed, home);
  return path.includes("/") || hasExtension(path) ? path : undefined;
}

/**
 * What may be paths in the task, normalised, the likeliest cause first. An installed file is given by its place in
 * `home`, and left out if it is a dependency's.
 */
export function pathsIn(task: string, home?: Home): string[] {
  if (!/[\\/]|\.[A-Za-z]/.test(task)) return [];
  // Java prints the first cause last, and puts a constructor's name in brackets.
  const text = withoutTemplate(task)
    .split(/^[ \t]*Caused by: /m)
    .reverse()
    .join("\n")
    .replaceAll(/\.<(?:cl)?init>\(/g, ".init(");
  // A path with spaces can only be told from prose by its quotes, its brackets or its having the line to itself.
  const spaced = text.split(/["'`\n]| \(/).filter((piece) => piece.includes("/") && piece.trim().includes(" "));
  const pieces = [...text.split(/[\s"'`<>,;|=，。：（）]+/), ...spaced].filter((piece) => piece.length <= LONGEST_PATH);
  const paths = unique(pieces.filter((piece) => /[\\/.]/.test(piece))).flatMap(
    (piece) => ownPath(piece.trim(), home) ?? [],
  );
  const ordered = task.includes("most recent call last") ? paths.reverse() : paths;
  return unique(ordered).slice(0, MOST_PATHS);
}

/** For each typed path, the one known path that it is the end of, or that ends it. */
export function completePaths(typed: string[], known: string[]): string[] {
  return typed.flatMap((path) => {
    const fitting = known.filter((one) => one.endsWith(`/${path}`) || `/${path}`.endsWith(`/${one}`));
    return fitting.length === 1 ? fitting : [];
  });
}

/** `a/b/c`, `b/c`, `c`: a path from another machine is one of ours behind an unknown prefix. */
export function tailsOf(path: string): string[] {
  return path.split("/").map((_, at, parts) => parts.slice(at).join("/"));
}
