// One import can stand for several files: code with its typings, or a file for each platform.
import type { Tree } from "./tree.js";

/** Those that React Native's bundler tries, as tsconfig's `moduleSuffixes` would list them. */
export const PLATFORM_SUFFIXES = [".native", ".ios", ".android", ".web", ".windows", ".macos"];

const TYPINGS = /\.d\.([cm]?)ts$/;

/** A JavaScript file and the typings beside it, given either. The code comes first. */
export function withTypings(tree: Tree, path: string): string[] {
  const code = TYPINGS.test(path) ? [".$1js", ".$1jsx"].map((ending) => path.replace(TYPINGS, ending)) : [];
  const typings = /\.[cm]?jsx?$/.test(path) ? [path.replace(/\.([cm]?)jsx?$/, ".d.$1ts")] : [];
  const present = (name: string): boolean => tree.has(name.normalize("NFC"));
  return [...code.filter(present), path, ...typings.filter(present)];
}

/** `Button.ios.tsx` and its like, for the path `Button` or `Button.js`, or in a folder of that name. */
export function platformFiles(tree: Tree, path: string, suffixes: string[]): string[] {
  const [, stem = path, extension = ""] = /^(.*)(\.[cm]?jsx?)$/.exec(path) ?? [];
  const filesAt = (base: string): string[] =>
    suffixes.flatMap((suffix) => tree.findFile(base + suffix + extension) ?? []);
  const beside = filesAt(stem);
  return beside.length > 0 || tree.findFile(path) ? beside : filesAt(stem === "." ? "index" : `${stem}/index`);
}
