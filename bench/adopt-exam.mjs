// Scores the map that `adopt` drafts on routing exams. make-suite.mjs builds a SUITE. A task is
// routed right if the module owns one of its `expected_files`.
//
//   node bench/adopt-exam.mjs SUITE...
import { writeFileSync } from "node:fs";
import path from "node:path";
import { cmap, inCopyOf, largestShare, report } from "./adopt-support.mjs";
import { loadSources, readOffTopic, readTasks } from "./routing-support.mjs";

const suites = process.argv.slice(2);
if (suites.length === 0) {
  console.error("usage: node bench/adopt-exam.mjs SUITE...");
  process.exit(2);
}
const { buildOwnership } = await loadSources(["graph/ownership"]);

function silentOffTopic(repo) {
  const prompts = readOffTopic();
  return (100 * prompts.filter((prompt) => cmap(repo, "route", prompt).lowConfidence).length) / prompts.length;
}

function score(suite, repo) {
  const adopted = cmap(repo, "adopt");
  cmap(repo, "inbox", "accept", "--all", "--reviewer", "bench");
  const ownership = buildOwnership(adopted.modules.map((module) => ({ ...module, exclude: [] })));
  const tasks = readTasks(suite).map(({ task, expected_files: files }) => ({
    task,
    expected_modules: [...new Set(files.flatMap((file) => ownership.ownerOf(file) ?? []))],
  }));
  writeFileSync(path.join(repo, "exam.jsonl"), tasks.map((task) => `${JSON.stringify(task)}\n`).join(""));
  const { top1, top3, lowConfidence } = cmap(repo, "benchmark", "route", "--file", "exam.jsonl");
  // What always naming the same module would score: a coarser map makes the exam easier.
  const hits = adopted.modules.map(({ id }) => tasks.filter((task) => task.expected_modules.includes(id)).length);
  const blindTop1 = (100 * Math.max(...hits)) / tasks.length;
  const lowConfidencePercent = (100 * lowConfidence.tasks) / tasks.length;
  const map = { modules: adopted.modules.length, largestPercent: largestShare(adopted) };
  return { ...map, top1, top3, blindTop1, lowConfidencePercent, offTopicSilentPercent: silentOffTopic(repo) };
}

const rows = suites.map((suite) => {
  const row = inCopyOf(path.join(suite, "repo"), (repo) => score(suite, repo));
  report(suite, row);
  return row;
});
const mean = (key) => [key, rows.reduce((sum, row) => sum + row[key], 0) / rows.length];
report(
  "mean",
  Object.fromEntries(["top1", "top3", "blindTop1", "lowConfidencePercent", "offTopicSilentPercent"].map(mean)),
);
