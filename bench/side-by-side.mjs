// How often a task's own repository comes first, when several stand side by side in one folder.
//
//   node bench/side-by-side.mjs FOLDER SUITE...
//
// make-suite.mjs builds a SUITE. Each one's repo is copied into FOLDER, unless it is there from an earlier run, and gets
// drafted aliases and keywords. The copies have neutral names, so that no task gives its repository away by naming it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { CLI } from "./ratio.mjs";
import { loadSources, readTasks } from "./routing-support.mjs";

const [folder, ...suites] = process.argv.slice(2).map((given) => path.resolve(given));
if (suites.length < 2) throw new Error("usage: node bench/side-by-side.mjs FOLDER SUITE SUITE...");
const nameAt = (at) => `r${at + 1}`;

for (const [at, suite] of suites.entries()) {
  const root = path.join(folder, nameAt(at));
  if (fs.existsSync(root)) continue;
  fs.cpSync(path.join(suite, "repo"), root, { recursive: true, verbatimSymlinks: true });
  for (const line of ["init", "propose aliases keywords", "inbox accept --all --reviewer bench"])
    execFileSync(process.execPath, [CLI, "-C", root, ...line.split(" ")], { stdio: "pipe" });
}

const cmap = await loadSources(["briefing/router", "evidence/locate", "evidence/checkouts/locate"]);
const project = { root: folder, cwd: folder };
const router = await cmap.loadRouter(project);
const locators = await cmap.openLocators(project, cmap.openLocator);

const table = {};
for (const [at, suite] of suites.entries()) {
  const name = nameAt(at);
  const answers = readTasks(suite).map(({ task, expected_files: files, expected_modules: modules }) => {
    const { likelyFiles } = cmap.guessAcross(locators, task, 5, { sure: true });
    const [first] = router.route(task).modules;
    return {
      "first file is in it": likelyFiles[0]?.origin === name,
      "first module of route is in it": first?.origin === name,
      "file top-5": likelyFiles.some(
        (file) => files.includes(file.path.slice(name.length + 1)) && file.origin === name,
      ),
      "module top-1": modules.some((id) => first?.id === `${name}:${id}`),
    };
  });
  for (const measure of Object.keys(answers[0]))
    (table[measure] ??= {})[path.basename(suite)] =
      (100 * answers.filter((one) => one[measure]).length) / answers.length;
}
for (const row of Object.values(table)) {
  row.mean = Object.values(row).reduce((sum, value) => sum + value, 0) / suites.length;
  for (const name of Object.keys(row)) row[name] = Number(row[name].toFixed(1));
}
console.table(table);
