// Loads the extension of the nearest cmap: this project's, else the one on the PATH. `cmap uninstall` removes this file.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const wiring = { host: "{{host}}", hooks: "{{mode}}" };

function* builds() {
  for (let dir = fileURLToPath(import.meta.url); dir !== path.dirname(dir); dir = path.dirname(dir)) {
    yield path.join(path.dirname(dir), "node_modules/cmap-memory/dist");
  }
  for (const dir of (process.env.PATH ?? "").split(path.delimiter).filter(Boolean)) {
    const bin = path.join(dir, "cmap");
    if (!existsSync(bin)) continue;
    if (path.basename(realpathSync(bin)) === "cli.js") yield path.dirname(realpathSync(bin));
    yield path.join(dir, "node_modules/cmap-memory/dist");
  }
}

export default async function cmap(api) {
  const entry = [...builds()].map((dist) => path.join(dist, `${wiring.host}.js`)).find((file) => existsSync(file));
  return entry ? (await import(pathToFileURL(entry).href)).default(api, wiring) : {};
}
