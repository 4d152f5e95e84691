// Bundles src/ into dist/. Start-up is the cost that counts, so each command is a chunk of its own.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { tokenTable } from "./token-table.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** Caches are keyed on this, so that no build reads what another one wrote. */
function buildId() {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  const sources = readdirSync("src", { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  for (const name of sources.sort()) hash.update(readFileSync(`src/${name}`));
  return hash.digest("hex").slice(0, 12);
}

/** `import "node:fs"` runs every lazy getter of the module, which loads streams and web crypto (about 15 ms). */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[a-z_:/]+$/ }, ({ path }) =>
      isBuiltin(path) ? { path: path.replace(/^node:/, ""), namespace: "builtin", sideEffects: false } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(`node:${path}`)});`,
    }));
  },
};

const { version, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const options = {
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  minifySyntax: true,
  minifyWhitespace: true,
  external: Object.keys(dependencies),
  define: { CMAP_VERSION: JSON.stringify(version), CMAP_BUILD: JSON.stringify(buildId()) },
  plugins: [lazyBuiltins],
  // gray-matter's `---js` engine, which the front matter reader never lets run.
  logOverride: { "direct-eval": "silent" },
};

rmSync("dist/chunks", { recursive: true, force: true });
mkdirSync("dist", { recursive: true });
// Apart, because chunks shared with the library would cut the command line's warm path into more files.
await Promise.all([
  build({ ...options, entryPoints: ["src/cli.ts"] }),
  build({ ...options, entryPoints: ["src/index.ts"] }),
  build({ ...options, entryPoints: { pi: "src/hosts/pi/extension.ts" } }),
]);
if (existsSync("scripts/build-page.mjs")) await (await import("./build-page.mjs")).buildPage();
chmodSync("dist/cli.js", 0o755);
writeFileSync("dist/o200k.bin", tokenTable());
