// Bundles src/ into dist/. Start-up is the cost that counts, so each command is a chunk of its own.
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { buildCli } from "./build-cli.mjs";
import { buildPage } from "./build-page.mjs";
import { tokenTable } from "./token-table.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** Caches are keyed on this, so that no build reads what another one wrote. */
function buildId() {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  const sources = readdirSync("src", { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  for (const name of sources.sort()) hash.update(readFileSync(`src/${name}`));
  return hash.digest("hex").slice(0, 12);
}

/** Mere bags of functions, which need not load until one is used: commander asks for child_process and never calls it. */
const PLAIN_BUILTINS = new Set(["child_process", "crypto", "fs", "os", "path", "url", "zlib"]);

function builtinSource(name) {
  const real = `process.getBuiltinModule("node:${name}")`;
  if (!PLAIN_BUILTINS.has(name)) return `module.exports = ${real};`;
  const get = `(_, key) => key === "__esModule" ? false : (real ??= ${real})[key]`;
  return `let real; module.exports = Object.create(new Proxy({}, { get: ${get} }));`;
}

/** `import "node:fs"` runs every lazy getter of the module, which loads streams and web crypto (about 15 ms). */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[a-z_:/]+$/ }, ({ path }) =>
      isBuiltin(path) ? { path: path.replace(/^node:/, ""), namespace: "builtin", sideEffects: false } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({ contents: builtinSource(path) }));
  },
};

const { version, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const options = {
  absWorkingDir: process.cwd(),
  outdir: "dist/lib",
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

/** What hosts load into their own process, by the name of its file in dist/. */
const EXTENSIONS = { pi: "src/hosts/pi/extension.ts", opencode: "src/hosts/opencode/plugin.ts" };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/lib", { recursive: true });
await Promise.all([
  buildCli(options),
  build({ ...options, entryPoints: { index: "src/index.ts", ...EXTENSIONS } }),
  buildPage(),
]);
// dist/ is CommonJS for the sake of dist/cli.js, and the ES modules are in dist/lib/.
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
writeFileSync("dist/lib/package.json", '{ "type": "module" }\n');
for (const name of Object.keys(EXTENSIONS)) {
  const source = `module.exports = async (...args) => (await import("./lib/${name}.js")).default(...args);\n`;
  writeFileSync(`dist/${name}.js`, source);
}
// Programs may name the library by this path. Each name is spelled out, so that `import` finds it.
const names = Object.keys(await import(pathToFileURL("dist/lib/index.js").href));
const exported = names.map((name) => `exports.${name} = library.${name};\n`).join("");
writeFileSync("dist/index.js", `const library = require("./lib/index.js");\n${exported}`);
chmodSync("dist/cli.js", 0o755);
writeFileSync("dist/o200k.bin", tokenTable());

// Review records rest on these grammars' trees, so their package is pinned.
const grammars = new URL(".", import.meta.resolve("@vscode/tree-sitter-wasm"));
mkdirSync("dist/grammars", { recursive: true });
for (const name of ["python", "go", "rust", "java", "c-sharp", "cpp", "ruby", "php"])
  copyFileSync(new URL(`tree-sitter-${name}.wasm`, grammars), `dist/grammars/tree-sitter-${name}.wasm`);
