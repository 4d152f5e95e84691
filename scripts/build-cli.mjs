// Turns the command line's chunks into scripts that src/launcher.ts can run, each with its V8 bytecode.
// Node's ES module loader and compiling from source would together take a third of a warm command's time.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import { build, transform } from "esbuild";

const FOLDER = "dist/cli";
/** What the file hook loads is most of what every command does, so its forty chunks go into one file. */
const WARM = ["src/cli.ts", "src/hosts/hooks/main.ts", "src/hosts/hooks/file-facts.ts"];

/** A chunk as a property: its name, and a function that runs it. */
async function toProperty({ path: file, text }) {
  const { code } = await transform(text, {
    format: "cjs",
    minifyWhitespace: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "chunkUrl" },
    logOverride: { "direct-eval": "silent" },
  });
  return `"./${path.basename(file)}"(module,require,chunkUrl){"use strict";${code}}`;
}

/** Compiles every function now. The flag goes back first, since V8 only accepts bytecode made under its own flags. */
function bytecodeOf(source) {
  v8.setFlagsFromString("--no-lazy");
  const script = new vm.Script(source);
  v8.setFlagsFromString("--lazy");
  return script.createCachedData();
}

function warmChunks({ outputs }) {
  const warm = new Set(Object.keys(outputs).filter((file) => WARM.includes(outputs[file].entryPoint)));
  for (const file of warm) {
    for (const { path: used, kind, external } of outputs[file].imports)
      if (kind === "import-statement" && !external) warm.add(used);
  }
  return new Set([...warm].map((file) => path.basename(file)));
}

export async function buildCli(options) {
  const chunks = { entryPoints: { main: "src/cli.ts" }, outdir: FOLDER, chunkNames: "[name]-[hash]" };
  const { outputFiles, metafile } = await build({ ...options, ...chunks, write: false, metafile: true });
  const warm = warmChunks(metafile);
  const properties = await Promise.all(outputFiles.map(toProperty));
  const scripts = new Map();
  outputFiles.forEach((file, at) => {
    const name = warm.has(path.basename(file.path)) ? "main.js" : path.basename(file.path);
    scripts.set(name, [...(scripts.get(name) ?? []), properties[at]]);
  });
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, members] of scripts) {
    const source = `({${members.join(",\n")}})`;
    writeFileSync(path.join(FOLDER, name), source);
    writeFileSync(path.join(FOLDER, `${name}.v8`), bytecodeOf(source));
  }
  await build({ entryPoints: { cli: "src/launcher.ts" }, outdir: "dist", format: "esm", platform: "node" });
}
