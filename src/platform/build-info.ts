import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

// The bundler defines both; they are absent when tests import the source.
declare const CMAP_VERSION: string | undefined;
declare const CMAP_BUILD: string | undefined;

export const VERSION: string = typeof CMAP_VERSION === "string" ? CMAP_VERSION : "source";
export const BUILD_ID: string = typeof CMAP_BUILD === "string" ? CMAP_BUILD : "source";

/** The absolute path of a file that ships with cmap, such as `templates/context/MAP.md`. */
export function packageFile(name: string): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(folder, "templates")) && folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
  }
  return path.join(folder, name);
}
