// Bundles the review page's script and styles, which `view export` inlines.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export async function buildPage() {
  const common = {
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    bundle: true,
    minify: true,
    target: ["chrome123", "firefox125", "safari17.5"],
  };
  await Promise.all([
    build({ ...common, entryPoints: ["src/export/page/app.tsx"], outfile: "dist/page.js", format: "iife" }),
    build({ ...common, entryPoints: ["src/export/page/styles/index.css"], outfile: "dist/page.css" }),
  ]);
}
