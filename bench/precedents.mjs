// How often a brief's precedents hold the commit that wrote the lines which a fix then changed.
//
//   node bench/precedents.mjs [--skip N] [--fixes N] REPOSITORY...
//
// Each fix is asked in a temporary clone, one commit before it. Tune on the fixes after `--skip 40`.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { CLI } from "./ratio.mjs";

const options = { skip: { type: "string", default: "0" }, fixes: { type: "string", default: "40" } };
const { values, positionals: repositories } = parseArgs({ options, allowPositionals: true });
if (repositories.length === 0) throw new Error("usage: node bench/precedents.mjs [--skip N] [--fixes N] REPOSITORY...");

const WINDOW_SECONDS = 90 * 24 * 3600;
const SIDE_FOLDER = /^(__\w+__|tests?|e2e|fixtures?|playground|examples?|docs?|website|scripts)$/;

const run = (cwd, program, args, input) => execFileSync(program, args, { cwd, input, maxBuffer: 2 ** 28 }).toString();
const gitLines = (cwd, ...args) => run(cwd, "git", args).split("\n").filter(Boolean);

function isProduct(file) {
  const { dir, name, ext } = path.posix.parse(file);
  const isAside = dir.split("/").some((folder) => SIDE_FOLDER.test(folder)) || /[._](test|spec|d|config)$/.test(name);
  return /^\.([cm]?[jt]sx?|py|go|rs|java)$/.test(ext) && !isAside;
}

/** The commits within the window that last wrote a line which the fix changes or removes. */
function causesIn(clone, { hash, time }, file) {
  const spans = gitLines(clone, "diff", "--unified=0", "-w", `${hash}^`, hash, "--", file).flatMap((line) => {
    const [, from, length = "1"] = /^@@ -(\d+),?(\d+)? /.exec(line) ?? [];
    return from && length !== "0" ? ["-L", `${from},+${length}`] : [];
  });
  if (spans.length === 0) return [];
  const blamed = gitLines(clone, "blame", "-wls", `--since=${time - WINDOW_SECONDS}`, ...spans, `${hash}^`, "--", file);
  return blamed.flatMap((line) => /^\w+/.exec(line) ?? []);
}

function findFixes(clone, count) {
  const fixes = [];
  for (const line of gitLines(clone, "log", "--no-merges", "--topo-order", "-3500", "--format=%H\t%ct\t%s")) {
    const [hash, time, subject = ""] = line.split("\t");
    const task = subject.replace(/^\w+(\(.*?\))?!?:\s*|\s*\(?(fix(es)? )?#\d+\)?/g, "");
    if (fixes.length === count || !/^fix/i.test(subject) || task.split(/\s+/).length < 4) continue;
    const files = gitLines(clone, "show", "--no-renames", "--name-only", "--format=", hash).filter(isProduct);
    const causes = files.length > 3 ? [] : files.flatMap((file) => causesIn(clone, { hash, time }, file));
    if (causes.length > 0) fixes.push({ hash, task, causes });
  }
  return fixes;
}

function ask(clone, { hash, task, causes }) {
  // Git fails where a copy lacks its largest files, and still checks out the others.
  spawnSync("git", ["checkout", "--force", "--detach", `${hash}^`], { cwd: clone });
  const [here, wanted] = gitLines(clone, "rev-parse", "HEAD", `${hash}^`);
  if (here !== wanted) throw new Error(`Could not check out ${hash}^`);
  const { precedents, likelyFiles } = JSON.parse(run(clone, process.execPath, [CLI, "brief", "--json", "-"], task));
  const logged = likelyFiles
    .slice(0, 1)
    .flatMap(({ path: file }) => gitLines(clone, "rev-list", "-3", "--no-merges", "HEAD", "--", file));
  const holdsCause = (commits) => commits.some((commit) => causes.includes(commit));
  return { precedents: holdsCause(precedents.map(({ commit }) => commit)), log: holdsCause(logged) };
}

function score(repository) {
  const clone = fs.mkdtempSync(path.join(os.tmpdir(), "cmap-bench-"));
  try {
    run(".", "git", ["clone", "--quiet", "--shared", "--no-checkout", repository, clone]);
    const fixes = findFixes(clone, Number(values.skip) + Number(values.fixes)).slice(Number(values.skip));
    const answers = fixes.reverse().map((fix) => ask(clone, fix));
    const percent = (key) =>
      Number(((100 * answers.filter((answer) => answer[key]).length) / answers.length).toFixed(1));
    return { fixes: fixes.length, precedents: percent("precedents"), "git log -3": percent("log") };
  } finally {
    fs.rmSync(clone, { recursive: true, force: true });
  }
}

console.table(Object.fromEntries(repositories.map((repository) => [path.basename(repository), score(repository)])));
