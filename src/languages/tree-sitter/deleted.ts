// Who may have used a file that is gone. Its importers often still resolve, to the package or module that held it.
import { nameOf, parentOf } from "../../platform/paths.js";
import { importNameOf } from "../import-graph.js";
import type { IndexedFile } from "../model.js";

const hasNamesake = (paths: string[], name: string): boolean => paths.some((path) => importNameOf(path) === name);

/** Python and Rust name a module in an import's path, or among the names that it takes. */
export function namesModule({ imports }: IndexedFile, deleted: string): boolean {
  const name = /^(__init__|mod)\./.test(nameOf(deleted)) ? nameOf(parentOf(deleted)) : importNameOf(deleted);
  return imports.some(({ specifier, names, paths, unresolved }) => {
    const isLocal = !!unresolved || paths.length > 0 || /^(\.|(crate|self|super)\b)/.test(specifier);
    const words = [...specifier.split(/\.|::/), ...names.map((one) => one.name)];
    return isLocal && words.includes(name) && !hasNamesake(paths, name);
  });
}

/** Java needs no import for a class of the same package. */
export function namesClass(file: IndexedFile, deleted: string): boolean {
  const name = importNameOf(deleted);
  return file.mentions(name) && !hasNamesake([file.path, ...file.dependencies], name);
}

/** A Go package is compiled and imported whole. */
export function usesPackage({ path, imports }: IndexedFile, deleted: string): boolean {
  const folder = parentOf(deleted);
  return (
    parentOf(path) === folder ||
    imports.some((item) => item.unresolved && item.specifier.endsWith(`/${nameOf(folder)}`))
  );
}
