// Indexes a repository as it stood at each bug report, so that routing-fit.mjs can rank them all in a minute.
//
//   node bench/issue-indexes.mjs ISSUES.jsonl 'CLONES/{owner}+{name}' EXAM
//
// A row of ISSUES is { id, repo, base_commit, task, expected_files }. EXAM gets tasks.jsonl and a folder for each row.
// A row whose folder is there is left as it is, so empty EXAM after a change to what the indexes hold.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { KEPT_BUILD, loadSources, readRows } from "./routing-support.mjs";

const [issues, pattern, exam] = process.argv.slice(2);
if (!exam) throw new Error("usage: issue-indexes.mjs ISSUES.jsonl 'CLONES/{owner}+{name}' EXAM");
const cmap = await loadSources(["evidence/locate/file-load", "evidence/locate/past-load"], KEPT_BUILD);
const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();

async function indexAll(repo, rows, root) {
  const [owner, name] = repo.split("/");
  const gitDir = git(pattern.replace("{owner}", owner).replace("{name}", name), "rev-parse", "--absolute-git-dir");
  git(root, "init", "-q");
  fs.writeFileSync(`${root}/.git/objects/info/alternates`, `${gitDir}/objects\n`);
  const dated = rows.map((row) => ({ ...row, time: Number(git(root, "log", "-1", "--format=%ct", row.base_commit)) }));
  // Oldest first, so that each update is small.
  for (const { id, base_commit: commit } of dated.sort((a, b) => a.time - b.time)) {
    // Git complains of a large file that the clone lacks, and checks out the rest.
    spawnSync("git", ["checkout", "-qf", "--detach", commit], { cwd: root });
    if (git(root, "rev-parse", "HEAD") !== commit) throw new Error(`cannot check out ${id}`);
    await cmap.loadPastIndex(root);
    await cmap.loadFileIndex(root);
    fs.cpSync(`${root}/.context/cache`, path.join(exam, id, ".context/cache"), { recursive: true });
    console.error(id);
  }
}

const rows = readRows(issues);
fs.mkdirSync(exam, { recursive: true });
fs.copyFileSync(issues, path.join(exam, "tasks.jsonl"));
const unread = rows.filter(({ id }) => !fs.existsSync(path.join(exam, id)));
for (const repo of new Set(unread.map((row) => row.repo))) {
  const own = unread.filter((row) => row.repo === repo);
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "cmap-issues-"));
  await indexAll(repo, own, root).finally(() => fs.rmSync(root, { recursive: true }));
}
