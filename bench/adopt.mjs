// Adopts copies of real repositories, and checks the drafted map and what drafting it costs.
//
//   node bench/adopt.mjs [--runs 3] REPO...
import { parseArgs } from "node:util";
import { cmap, inCopyOf, largestShare, report, treeOf, wipe } from "./adopt-support.mjs";
import { CLI, median, timeOnce } from "./ratio.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" } },
});
if (positionals.length === 0) {
  console.error("usage: node bench/adopt.mjs [--runs N] REPO...");
  process.exit(2);
}

function coldRatio(cwd) {
  const cold = (...args) => {
    wipe(cwd);
    return timeOnce({ command: [process.execPath, CLI, ...args], cwd });
  };
  cold("adopt");
  const rounds = Array.from({ length: Number(values.runs) }, () => [cold("code", "status"), cold("adopt")]);
  return {
    indexMs: Math.round(median(rounds.map(([index]) => index))),
    adoptMs: Math.round(median(rounds.map(([, adopt]) => adopt))),
    timesIndex: median(rounds.map(([index, adopt]) => adopt / index)),
  };
}

function isSettled(repo) {
  const before = treeOf(repo);
  cmap(repo, "adopt");
  return treeOf(repo) === before;
}

for (const source of positionals) {
  inCopyOf(source, (repo) => {
    const timing = Number(values.runs) > 0 ? coldRatio(repo) : {};
    wipe(repo);
    const adopted = cmap(repo, "adopt");
    const settledBefore = isSettled(repo);
    const { accepted } = cmap(repo, "inbox", "accept", "--all", "--reviewer", "bench");
    const { passed, issues, coverage } = cmap(repo, "verify", "--coverage");
    report(source, {
      modules: adopted.modules.length,
      candidates: adopted.filed.length,
      accepted: accepted.length,
      ownedPercent: coverage.percent,
      largestPercent: largestShare(adopted),
      verifyPassed: passed,
      verifyWarnings: issues.length,
      secondRunChangesNothing: settledBefore && isSettled(repo),
      ...timing,
    });
  });
}
