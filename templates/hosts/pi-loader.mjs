// Loads the extension of the nearest cmap: this project's, else the one on the PATH. `cmap uninstall` removes this file.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

function* places() {
  for (let dir = fileURLToPath(import.meta.url); dir !== path.dirname(dir); dir = path.dirname(dir)) {
    yield path.join(path.dirname(dir), "node_modules/cmap-memory/dist/pi.js");
  }
  for (const dir of (process.env.PATH ?? "").split(path.delimiter).filter(Boolean)) {
    const bin = path.join(dir, "cmap");
    if (!existsSync(bin)) continue;
    if (path.basename(realpathSync(bin)) === "cli.js") yield path.join(realpathSync(bin), "../pi.js");
    yield path.join(dir, "node_modules/cmap-memory/dist/pi.js");
  }
}

export default async function cmap(pi) {
  const entry = [...places()].find((file) => existsSync(file));
  if (entry) await (await import(pathToFileURL(entry).href)).default(pi);
}
