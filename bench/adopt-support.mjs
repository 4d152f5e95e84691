import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { CLI } from "./ratio.mjs";

/** A command's JSON. A failed check is a result; an error is not. */
export function cmap(cwd, ...args) {
  const { stdout } = spawnSync(process.execPath, [CLI, "--json", ...args], { cwd, maxBuffer: 1 << 28 });
  const data = JSON.parse(stdout);
  if (data.error) throw new Error(`cmap ${args.join(" ")}: ${data.error.message}`);
  return data;
}

export function wipe(repo) {
  rmSync(path.join(repo, ".context"), { recursive: true, force: true });
}

/** Runs `work` in a copy of a repository that has no `.context/`. */
export function inCopyOf(source, work) {
  const scratch = mkdtempSync(path.join(tmpdir(), "cmap-adopt-"));
  try {
    const repo = path.join(scratch, "repo");
    cpSync(source, repo, { recursive: true, verbatimSymlinks: true });
    wipe(repo);
    return work(repo);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A hash of everything that git would commit. */
export function treeOf(cwd) {
  execFileSync("git", ["add", "-A"], { cwd });
  return execFileSync("git", ["write-tree"], { cwd, encoding: "utf8" });
}

export function largestShare({ modules, sourceFiles }) {
  return (100 * Math.max(...modules.map((module) => module.sourceFiles))) / sourceFiles;
}

export function report(name, row) {
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(1)) : value);
  console.log(path.basename(name), JSON.stringify(row, rounded));
}
