// Turns the command line's chunks into scripts that src/launcher.ts can run.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, transform } from "esbuild";

const FOLDER = "dist/cli";
/** What the file hook loads is most of what every command does, so its forty chunks go into one file. */
const WARM = ["src/cli.ts", "src/hosts/hooks/main.ts", "src/hosts/hooks/file-facts.ts"];

const IMPORTS = /^(import(\{[^}]*\}from)?"[^"]+";)+/;
const EXPORTS = /\bexport\{([^}]*)\};(?=\s*(\/\*|$))/;

/** `a as b` as the pair of both names. */
const pairsOf = (list) =>
  (list.match(/[^,]+/g) ?? []).map((each) => [each.split(" as ")[0], each.split(" as ").at(-1)]);

/** Exports are copied once a chunk has run, so a later change to one would be lost. */
function refuseReassigned(name, code) {
  const writes = new RegExp(`(?<![\\w$.])${name.replaceAll("$", "\\$")}(\\+\\+|--|[-+|&?]{0,2}=(?![=>]))`, "g");
  if (code.match(writes)?.length > 1)
    throw new Error(`${name} is shared between chunks, so it must not be reassigned.`);
}

/** Links by plain properties. esbuild's own CommonJS has two getters for each export, which are slow to load. */
function linked(code) {
  const required = (_, list, from) =>
    list ? `const{${pairsOf(list).map(([theirs, ours]) => `${theirs}:${ours}`)}}=$load(${from});` : `$load(${from});`;
  const exported = pairsOf(EXPORTS.exec(code)?.[1] ?? "");
  const body = code.replace(IMPORTS, "").replace(EXPORTS, "");
  for (const [ours] of exported) refuseReassigned(ours, body);
  return [
    (IMPORTS.exec(code)?.[0] ?? "").replace(/import(?:\{([^}]*)\}from)?("[^"]+");/g, required),
    body.replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "Promise.resolve($1).then($$load)"),
    `\n$chunk.exports={${exported.map(([ours, theirs]) => `${theirs}:${ours}`)}};`,
  ].join("");
}

/** A chunk as a property: its name, and a function that runs it. `module` is a name that chunks use themselves. */
async function toProperty({ path: file, text }) {
  const { code } = await transform(linked(text), {
    format: "cjs",
    minifyWhitespace: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "chunkUrl" },
    logOverride: { "direct-eval": "silent" },
  });
  return `"./${path.basename(file)}"($chunk,$load,chunkUrl){"use strict";const require=$load;${code}}`;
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
  mkdirSync(FOLDER, { recursive: true });
  const hash = createHash("sha256");
  for (const [name, members] of scripts) {
    const source = `({${members.join(",\n")}})`;
    writeFileSync(path.join(FOLDER, name), source);
    hash.update(source);
  }
  await build({
    entryPoints: { cli: "src/launcher.ts" },
    absWorkingDir: options.absWorkingDir,
    outdir: "dist",
    banner: { js: '#!/usr/bin/env node\n"use strict";' },
    format: "cjs",
    platform: "node",
    define: { CMAP_SCRIPTS: JSON.stringify(hash.digest("hex").slice(0, 12)) },
  });
}
