// Turns the command line's chunks into scripts that src/launcher.ts can run.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, transform } from "esbuild";

const FOLDER = "dist/cli";
/**
 * Each file costs a fifth of a millisecond to load, so on these paths one script holds all that the entries import.
 * It is named after the first entry, and leaves out what the scripts at `after` have loaded by then.
 */
const WARM_PATHS = [
  { entries: ["src/cli.ts"] },
  { entries: ["src/hosts/hooks/main.ts", "src/hosts/hooks/file-facts.ts", "src/languages/text/parser.ts"], after: [0] },
  { entries: ["prompt", "corrections", "reviewed-files"].map((name) => `src/hosts/hooks/${name}.ts`), after: [0, 1] },
  { entries: ["src/commands/run.ts", "src/commands/briefing/route.ts"], after: [0] },
];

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

/** The chunks of these entries, in their order, and then all that they import. */
function chunksOf({ outputs }, entries) {
  const chunks = new Set();
  for (const entry of entries) {
    const chunk = Object.keys(outputs).find((file) => outputs[file].entryPoint === entry);
    if (!chunk) throw new Error(`${entry} is in WARM_PATHS, but nothing imports it on demand.`);
    chunks.add(chunk);
  }
  for (const file of chunks) {
    for (const { path: used, kind, external } of outputs[file].imports)
      if (kind === "import-statement" && !external) chunks.add(used);
  }
  return [...chunks].map((file) => path.basename(file));
}

/** The chunks in each script, by its name. Each chunk has a script, whatever else holds it too. */
function scriptsOf(metafile, names) {
  const scripts = new Map(names.map((name) => [name, [name]]));
  const warm = WARM_PATHS.map(({ entries }) => chunksOf(metafile, entries));
  WARM_PATHS.forEach(({ after = [] }, at) => {
    const loaded = after.flatMap((earlier) => warm[earlier]);
    scripts.set(
      warm[at][0],
      warm[at].filter((name) => !loaded.includes(name)),
    );
  });
  return scripts;
}

export async function buildCli(options) {
  const chunks = { entryPoints: { main: "src/cli.ts" }, outdir: FOLDER, chunkNames: "[name]-[hash]" };
  const { outputFiles, metafile } = await build({ ...options, ...chunks, write: false, metafile: true });
  const properties = new Map(
    await Promise.all(outputFiles.map(async (file) => [path.basename(file.path), await toProperty(file)])),
  );
  mkdirSync(FOLDER, { recursive: true });
  const hash = createHash("sha256");
  for (const [name, members] of scriptsOf(metafile, [...properties.keys()])) {
    const source = `({${members.map((member) => properties.get(member)).join(",\n")}})`;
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
