// Bundles src/ into dist/. Start-up is the cost that counts, so each command is a chunk of its own.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { resolve } from "node:path";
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

/** A builtin as a module whose unused exports the bundler can drop. */
function builtinSource(name) {
  const keys = Object.keys(process.getBuiltinModule(`node:${name}`)).filter((key) => /^[a-z]\w*$/i.test(key));
  return [
    `const builtin = /* @__PURE__ */ process.getBuiltinModule("node:${name}");`,
    "export default builtin;",
    ...keys.map((key) => `const $${key} = /* @__PURE__ */ (() => builtin.${key})(); export { $${key} as ${key} };`),
  ].join("\n");
}

/** `import "node:fs"` runs every lazy getter of the module, which loads streams and web crypto (about 15 ms). */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[a-z_:/]+$/ }, ({ path, kind }) => {
      const namespace = kind === "require-call" ? "required-builtin" : "builtin";
      return isBuiltin(path) ? { path: path.replace(/^node:/, ""), namespace, sideEffects: false } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({ contents: builtinSource(path) }));
    bundler.onLoad({ filter: /./, namespace: "required-builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("node:${path}");`,
    }));
  },
};

const smallZlib = {
  name: "small-zlib",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:zlib$/ }, () => ({ path: resolve("src/hosts/hooks/small-zlib.ts") }));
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

/** One function, which src/hosts/hooks/boot.ts compiles and calls. */
async function buildHook() {
  const { outputFiles } = await build({
    ...options,
    entryPoints: ["src/hosts/hooks/main.ts"],
    format: "cjs",
    splitting: false,
    minifyIdentifiers: true,
    supported: { "dynamic-import": false },
    define: { ...options.define, "import.meta.url": "bundleUrl" },
    plugins: [smallZlib, lazyBuiltins],
    write: false,
  });
  // ASCII is read without decoding. esbuild escapes everything but regular expressions.
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const body = outputFiles[0].text.replace(/[\u0080-\uffff]/g, escape);
  writeFileSync("dist/hook.js", `(function (module, require, bundleUrl) {${body}\n})`);
}

rmSync("dist/chunks", { recursive: true, force: true });
mkdirSync("dist", { recursive: true });
// Apart, because chunks shared with the library would cut the command line's warm path into more files.
await Promise.all([
  build({ ...options, entryPoints: ["src/cli.ts"], external: ["./commands/run.js"] }),
  build({ ...options, entryPoints: { "commands/run": "src/commands/run.ts" } }),
  build({ ...options, entryPoints: ["src/index.ts"] }),
  build({ ...options, entryPoints: { pi: "src/hosts/pi/extension.ts" } }),
  buildHook(),
]);
if (existsSync("scripts/build-page.mjs")) await (await import("./build-page.mjs")).buildPage();
chmodSync("dist/cli.js", 0o755);
writeFileSync("dist/o200k.bin", tokenTable());
