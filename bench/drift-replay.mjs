// Adopts a repository as it was 200 commits ago, and replays them. After a finding the docs are mended and marked
// reviewed, so that every commit answers only for itself. The findings are printed, to be read against the commit.
// The facts are those that `adopt` drafts, or with FACTS=generated some eight for each module. Last, values are changed.
import { driftReport, markReviewed, why } from "../dist/lib/index.js";
import { adoptWithDrafts, adoptWithFacts, forEachRepository } from "./drift-support.mjs";
import { seedValues } from "./drift-values.mjs";

const COMMITS = Number(process.env.COMMITS ?? 200);
const isBroken = ({ grade }) => grade === "broken";

/** Applies the proposed fix. Else it drops the name's backticks, or deletes a line that only holds a path or a rule. */
function mend(clone, broken) {
  const byLine = new Map(broken.map((finding) => [`${finding.path}:${finding.line}`, finding]));
  for (const { path, line, repair, reason, code } of [...byLine.values()].sort((a, b) => b.line - a.line)) {
    clone.edit(path, (text) => {
      const lines = text.split("\n");
      const was = lines[line - 1];
      const word = /`(.+?)`/.exec(reason)?.[1];
      const isSentence = /^(symbol|file|script)-gone$/.test(code) && !/^\s*- (Symbols|Applies to):/.test(was);
      const fixed = [
        repair && was.replace(repair.from ?? repair.path, repair.to ?? repair.replacement),
        isSentence && was.replace(/`(.+?)`/g, (span, name) => (name.includes(word) ? name : span)),
      ].find((one) => one && one !== was);
      return lines.toSpliced(line - 1, 1, ...(fixed ? [fixed] : [])).join("\n");
    });
  }
}

/** How many of the commits write a file that some module owns, which a rule by file times would flag. */
async function countOwned(clone, commits) {
  const written = commits.map((commit) =>
    clone.git("diff", "--name-only", "--no-renames", `${commit}^`, commit).split("\n").filter(Boolean),
  );
  const { files } = await why(clone.project, [...new Set(written.flat())]);
  const owned = new Set(files.filter(({ owner }) => owner).map(({ path }) => path));
  return written.filter((paths) => paths.some((path) => owned.has(path))).length;
}

async function settle(clone, { findings, modules }) {
  // A line may hold several broken names, and each round mends one.
  for (let left = findings.filter(isBroken); left.length > 0;) {
    mend(clone, left);
    left = (await driftReport(clone.project)).findings.filter(isBroken);
  }
  const doubted = modules.filter(({ grade }) => grade === "broken" || grade === "changed").map(({ id }) => id);
  await markReviewed(clone.project, { modules: doubted, project: true, reviewer: "Bench" });
}

await forEachRepository("node bench/drift-replay.mjs REPOSITORY...", async (clone) => {
  const [start, ...commits] = clone
    .git("rev-list", "--first-parent", "--reverse", `-${COMMITS + 1}`, "HEAD")
    .split("\n");
  clone.git("checkout", "-q", start);
  const facts = await (process.env.FACTS === "generated" ? adoptWithFacts : adoptWithDrafts)(clone);
  const byFileTimes = await countOwned(clone, commits);
  const raised = [];
  for (const commit of commits) {
    clone.git("checkout", "-q", "-f", commit);
    const report = await driftReport(clone.project);
    raised.push(...report.findings.map((finding) => ({ ...finding, commit })));
    if (report.findings.length > 0) await settle(clone, report);
  }
  const percent = (count) => (100 * count) / commits.length;
  const share = (fits) => percent(new Set(raised.filter(fits).map(({ commit }) => commit)).size);
  const codes = new Set(raised.map(({ code }) => code));
  const values = await seedValues(clone);
  if (values.misses.length > 0) process.exitCode = 1;
  return {
    commits: commits.length,
    facts: facts.length,
    percentOfCommits: {
      warning: share(({ grade }) => grade === "changed"),
      error: share(isBroken),
      either: share(() => true),
      byFileTimes: percent(byFileTimes),
      byCode: Object.fromEntries([...codes].map((code) => [code, share((one) => one.code === code)])),
    },
    findings: raised.map(({ commit, code, message }) => `${commit.slice(0, 7)} ${code}: ${message}`),
    values,
  };
});
