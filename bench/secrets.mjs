// Lists what cmap takes for a secret in the Markdown below some folders, for a reader to judge. The files are copied
// into an empty memory, where `verify` looks at them.
//
//   node bench/secrets.mjs FOLDER...
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { CLI } from "./ratio.mjs";

const PROSE = /\.(md|mdc|mdx)$|\.(cursor|windsurf|cline)rules$/;

const files = process.argv
  .slice(2)
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)))
  .filter((file) => PROSE.test(file) && !file.includes("node_modules") && fs.lstatSync(file).isFile());
const linesOf = (file) => fs.readFileSync(file, "utf8").split(/\r\n?|\n/);

const root = fs.mkdtempSync(path.join(tmpdir(), "cmap-secrets-"));
try {
  fs.mkdirSync(path.join(root, ".context/logs"), { recursive: true });
  files.forEach((file, at) => fs.copyFileSync(file, path.join(root, `.context/logs/${at}.md`)));
  const { stdout } = spawnSync(process.execPath, [CLI, "-C", root, "verify", "--json"], { maxBuffer: 1 << 28 });
  const found = JSON.parse(stdout).issues.filter(({ code }) => code === "secret");
  for (const { path: copy, line } of found) {
    const file = files[parseInt(path.basename(copy))];
    console.log(`${file}:${line}: ${linesOf(file)[line - 1].trim().slice(0, 160)}`);
  }
  const lines = files.reduce((sum, file) => sum + linesOf(file).length, 0);
  console.log(`${found.length} of ${lines} lines in ${files.length} files`);
} finally {
  fs.rmSync(root, { recursive: true });
}
