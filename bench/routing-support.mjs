import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The build of indexes that are kept from one run to the next. */
export const KEPT_BUILD = "bench";

/** The exports of some files under src/, which the package does not make public. Caches last as long as `buildId`. */
export async function loadSources(names, buildId = `bench-${Date.now()}`) {
  const { outputFiles } = await build({
    stdin: {
      contents: names.map((name) => `export * from "./${name}.ts";`).join("\n"),
      resolveDir: fileURLToPath(new URL("../src", import.meta.url)),
    },
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    // The UMD build of jsonc-parser cannot be bundled.
    mainFields: ["module", "main"],
    banner: { js: `const require = process.getBuiltinModule;` },
    define: {
      CMAP_VERSION: '"bench"',
      CMAP_BUILD: JSON.stringify(buildId),
      "import.meta.url": JSON.stringify(import.meta.url),
    },
    logLevel: "error",
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/** Prompts that are about nothing in any project. */
export function readOffTopic(file = "routing-off-topic.txt") {
  const lines = readFileSync(new URL(file, import.meta.url), "utf8").split("\n");
  return lines.filter((line) => /^[^#]/.test(line));
}

export function readTasks(suite) {
  return readRows(`${suite}/tasks.jsonl`);
}

export function readRows(file) {
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
