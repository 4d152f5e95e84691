// Fits the weights of `code locate` to past tasks, and prints them for src/evidence/locate/weights.ts.
//
//   node bench/routing-fit.mjs SUITE...
//
// make-suite.mjs builds a SUITE. Fit on other suites than those you score on.
import { loadSources, readTasks } from "./routing-support.mjs";

const cmap = await loadSources(
  ["file-load", "past-index", "query", "signals", "weights"].map((name) => `evidence/locate/${name}`),
);
const { SIGNALS } = cmap;
const SHRINKAGE = 1;

/** For each task, the signals of the source files that it matched, and which of them it changed. */
async function examplesOf(suite) {
  const index = await cmap.loadFileIndex(`${suite}/repo`);
  const past = cmap.loadPastIndex(`${suite}/repo`);
  return readTasks(suite).flatMap(({ task, expected_files: expected }) => {
    const { signals, matched } = cmap.gatherEvidence(index, past, cmap.queryOf(task));
    const files = [...matched.keys()].filter((file) => matched[file] && index.header.kinds[file] === 0);
    const right = files.map((file) => expected.includes(index.header.paths[file]));
    return right.includes(true)
      ? [{ rows: files.map((file) => SIGNALS.map((name) => signals[name][file])), right }]
      : [];
  });
}

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

/** One step of Newton's method on the log-likelihood of picking a changed file. */
function improve(weights, examples) {
  const slope = weights.map((weight) => -SHRINKAGE * weight);
  const curve = weights.map((_, i) => weights.map((_, j) => (i === j ? SHRINKAGE : 0)));
  let loss = 0;
  for (const { rows, right } of examples) {
    const odds = rows.map((row) => Math.exp(dot(row, weights)));
    const all = odds.reduce((sum, value) => sum + value);
    const good = dot(odds, right);
    const mean = weights.map((_, i) => rows.reduce((sum, row, at) => sum + row[i] * odds[at], 0) / all);
    loss += Math.log(all / good);
    rows.forEach((row, at) => {
      const chance = odds[at] / all;
      for (let i = 0; i < row.length; i++) {
        slope[i] += row[i] * ((right[at] * odds[at]) / good - chance);
        for (let j = 0; j < row.length; j++) curve[i][j] += chance * (row[i] - mean[i]) * (row[j] - mean[j]);
      }
    });
  }
  const step = weights.map(() => 0);
  for (let sweep = 0; sweep < 500; sweep++)
    step.forEach((_, i) => (step[i] += (slope[i] - dot(curve[i], step)) / curve[i][i]));
  console.error(`loss ${(loss / examples.length).toFixed(4)}`);
  return step;
}

const examples = [];
for (const suite of process.argv.slice(2)) examples.push(...(await examplesOf(suite)));
if (examples.length === 0) throw new Error("usage: routing-fit.mjs SUITE...");
let weights = SIGNALS.map(() => 0);
// Full steps overshoot while the weights are far off.
for (const pace of [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1, 1, 1, 1])
  weights = improve(weights, examples).map((step, i) => weights[i] + pace * step);
SIGNALS.forEach((name, i) => console.log(`  ${name}: ${Number(weights[i].toFixed(2))},`));
