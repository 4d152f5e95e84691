import { foldersAbove } from "../../../platform/paths.js";
import type { Alias } from "../../model.js";
import type { Packages } from "./packages.js";
import { joinPath, type Tree } from "./tree.js";

export function applyAlias({ find, pattern, replacement }: Alias, specifier: string): string | undefined {
  if (pattern) {
    try {
      const expression = new RegExp(find);
      return expression.test(specifier) ? specifier.replace(expression, replacement) : undefined;
    } catch {
      return undefined;
    }
  }
  // webpack marks an exact match with a final `$`.
  if (specifier === find || `${specifier}$` === find) return replacement;
  const prefix = find.endsWith("/") ? find : `${find}/`;
  return specifier.startsWith(prefix)
    ? `${replacement.replace(/\/$/, "")}/${specifier.slice(prefix.length)}`
    : undefined;
}

/** SvelteKit writes `$lib` into a tsconfig that is not committed. */
export function svelteKitAliases(tree: Tree, packages: Packages, folder: string): Alias[] {
  if (!packages.declared(folder, "@sveltejs/kit")) return [];
  const replacement = foldersAbove(folder)
    .map((above) => joinPath(above, "src/lib"))
    .find((path) => tree.hasFolder(path));
  return replacement ? [{ find: "$lib", pattern: false, replacement, local: true }] : [];
}

export function isNuxtConfig(path: string): boolean {
  return /(^|\/)nuxt\.config\.[cm]?[jt]s$/.test(path);
}
