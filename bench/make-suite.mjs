// Builds a routing exam from a repository's history.
//
//   node bench/make-suite.mjs CLONE COMMIT SUITE [TASKS]
//
// SUITE/tasks.jsonl  the newest TASKS (150) small commits up to COMMIT, as `task`, `expected_modules`, `expected_files`
// SUITE/repo         the repository before the first of them, with a bare doc for each source folder. It borrows the
//                    clone's objects, so keep the clone.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const COMMITS_READ = 3000;
const MOST_FILES_IN_TASK = 4;
const FEWEST_WORDS_IN_TASK = 4;
const FEWEST_FILES_IN_MODULE = 3;
const TASK_TYPES = ["feat", "feature", "fix", "bugfix", "perf", "refactor"];
const SIDE_FOLDERS = new Set([
  ...["test", "tests", "test-d", "runtime-tests", "runtime_tests", "e2e", "fixture", "fixtures"],
  ...["playground", "example", "examples", "doc", "docs", "site", "website"],
  ...["bench", "benchmark", "benchmarks", "perf-measures", "scripts", "tools", "configs"],
]);

function gitIn(folder) {
  return (...args) =>
    execFileSync("git", ["-C", folder, "-c", "core.quotePath=false", ...args], { maxBuffer: 1 << 28 })
      .toString()
      .trim();
}

/** JavaScript or TypeScript that ships, and lies in some folder. */
function isSource(file) {
  const folders = file.split("/").slice(0, -1);
  const isAside = (folder) => SIDE_FOLDERS.has(folder) || /^(\..|template-|__\w+__$)/.test(folder);
  const isCode = /(?<!\.(?:config|d|spec|test))\.[cm]?[jt]sx?$/.test(file);
  return isCode && folders.length > 0 && !folders.some(isAside);
}

/** A subject without its conventional type, scope and pull request number; undefined for a chore or a terse one. */
function taskIn(subject) {
  const { type = "fix", rest } = /^(?:(?<type>\w+)(?:\([^)]*\))?!?:)?(?<rest>.*)/s.exec(subject).groups;
  const task = rest.replace(/\s*\((?:fix |fixes )?#\d+\)/g, "").trim();
  const isWork = TASK_TYPES.includes(type.toLowerCase()) && !/^(release|revert|merge)/i.test(task);
  return isWork && task.split(/\s+/).length >= FEWEST_WORDS_IN_TASK ? task : undefined;
}

/** Newest first. */
function taskCommits(git, tip, count) {
  const format = ["--format=%x00%H%n%s", "--name-only", "--no-renames"];
  return git("log", `--max-count=${COMMITS_READ}`, "--topo-order", "--no-merges", ...format, tip, "--")
    .split("\0")
    .map((record) => record.split("\n"))
    .map(([hash, subject = "", ...changed]) => ({ hash, task: taskIn(subject), files: changed.filter(isSource) }))
    .filter(({ task, files }) => task && files.length >= 1 && files.length <= MOST_FILES_IN_TASK)
    .slice(0, count);
}

/** Adds `[folder, files]` for each module at or below `folder`, and gives the files that are left to its parent. */
function collectModules(folder, files, modules) {
  const below = (file) => file.slice(folder.length).split("/");
  const own = files.filter((file) => below(file).length === 1);
  for (const name of new Set(files.filter((file) => below(file).length > 1).map((file) => below(file)[0]))) {
    const child = `${folder}${name}/`;
    const inside = files.filter((file) => file.startsWith(child));
    own.push(...collectModules(child, inside, modules));
  }
  const isTopLevel = /^[^/]+\/$/.test(folder);
  const hasIndex = own.some((file) => /^index\.\w+$/.test(path.posix.basename(file)));
  if (own.length < (isTopLevel || hasIndex ? 1 : FEWEST_FILES_IN_MODULE)) return own;
  modules.push([folder.slice(0, -1), own.sort()]);
  return [];
}

/** Each module's files, by id. Of two folders with one id, the first in order keeps it. */
function draftModules(files) {
  const found = [];
  collectModules("", files, found);
  const byId = new Map();
  for (const [folder, owned] of found.sort(([a], [b]) => (a < b ? -1 : 1))) {
    const telling = folder.split("/").filter((name) => !["packages", "src"].includes(name));
    const words = telling.flatMap((name) => name.toLowerCase().match(/[a-z\d]+/g) ?? []);
    const id = words.length > 0 ? words : ["root"];
    while (byId.has(id.join("-"))) id.push("src");
    byId.set(id.join("-"), owned);
  }
  return byId;
}

function writeBareDoc(repo, id, files) {
  const front = [
    "context_type: module",
    `module: ${id}`,
    "paths:",
    ...files.map((file) => `  - ${JSON.stringify(file)}`),
  ];
  const file = path.join(repo, `.context/modules/${id}.md`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, ["---", ...front, "---", `# Module: ${id}`, ""].join("\n"));
}

/** No ref of the new repository leads to a later commit, so nothing in it knows an answer. */
function rewind(cloneGit, commit, repo) {
  fs.mkdirSync(repo, { recursive: true });
  const git = gitIn(repo);
  git("init", "--quiet", "--initial-branch=main");
  const objects = cloneGit("rev-parse", "--path-format=absolute", "--git-path", "objects");
  fs.writeFileSync(path.join(repo, ".git/objects/info/alternates"), `${objects}\n`);
  git("checkout", "--quiet", "-B", "main", commit);
  return git;
}

function fail(message) {
  console.error(message);
  process.exit(2);
}

const [clone, tip, suite, count = "150"] = process.argv.slice(2);
if (!suite || !/^[1-9]\d*$/.test(count)) fail("usage: node bench/make-suite.mjs CLONE COMMIT SUITE [TASKS]");
const repo = path.join(suite, "repo");
if (fs.existsSync(repo)) fail(`${repo} exists. Delete it, or name another folder.`);

const cloneGit = gitIn(clone);
const commits = taskCommits(cloneGit, tip, Number(count));
const start = commits.length > 0 && cloneGit("log", "-1", "--format=%P", commits.at(-1).hash);
if (!start) fail(`${clone} has too little history before ${tip}. Use a full clone, or ask for fewer tasks.`);
const git = rewind(cloneGit, start, repo);

const modules = draftModules(git("ls-files").split("\n").filter(isSource));
const moduleOf = new Map();
for (const [id, files] of modules) {
  writeBareDoc(repo, id, files);
  for (const file of files) moduleOf.set(file, id);
}

// A merged branch can put a commit of the list behind the start, and a file that a task created cannot be found.
const later = new Set(cloneGit("rev-list", `${start}..${tip}`).split("\n"));
const lines = commits
  .map((commit) => ({ ...commit, files: commit.files.filter((file) => moduleOf.has(file)) }))
  .filter(({ hash, files }) => later.has(hash) && files.length > 0)
  .map(({ task, files }) => {
    const owners = new Set(files.map((file) => moduleOf.get(file)));
    return `${JSON.stringify({ task, expected_modules: [...owners], expected_files: files })}\n`;
  });
fs.writeFileSync(path.join(suite, "tasks.jsonl"), lines.join(""));
console.log(`${suite}: ${lines.length} tasks on ${modules.size} modules, from ${start}`);
