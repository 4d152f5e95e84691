// Adopts a repository as it was 200 commits ago, and replays them. After each one the docs are mended and marked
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

await forEachRepository("node bench/drift-replay.mjs REPOSITORY...", async (clone) => {
  const [start, ...commits] = clone
    .git("rev-list", "--first-parent", "--reverse", `-${COMMITS + 1}`, "HEAD")
    .split("\n");
  clone.git("checkout", "-q", start);
  const facts = await (process.env.FACTS === "generated" ? adoptWithFacts : adoptWithDrafts)(clone);
  const counts = { broken: 0, changed: 0, touched: 0, quiet: 0, mtimeRule: 0 };
  const changedBy = {};
  const raised = [];
  let warned = 0;
  for (const commit of commits) {
    const files = clone.git("diff", "--name-only", "--no-renames", "HEAD", commit).split("\n");
    clone.git("checkout", "-q", "-f", commit);
    // An mtime rule flags a module once any file that it owns is written.
    if ((await why(clone.project, files.filter(Boolean))).files.some(({ owner }) => owner)) counts.mtimeRule++;
    const { findings, modules } = await driftReport(clone.project);
    const grades = [...findings, ...modules].map(({ grade }) => grade);
    counts[["broken", "changed", "touched"].find((grade) => grades.includes(grade)) ?? "quiet"]++;
    for (const code of new Set(findings.filter(({ grade }) => grade === "changed").map((one) => one.code)))
      changedBy[code] = (changedBy[code] ?? 0) + 1;
    if (findings.some(({ grade }) => grade === "changed")) warned++;
    raised.push(...findings.map(({ code, message }) => `${commit.slice(0, 7)} ${code}: ${message}`));
    // A line may hold several broken names, and each round mends one.
    for (let left = findings.filter(isBroken); left.length > 0;) {
      mend(clone, left);
      left = (await driftReport(clone.project)).findings.filter(isBroken);
    }
    const moved = modules.filter(({ grade }) => grade !== "current").map(({ id }) => id);
    if (grades.some((grade) => grade !== "current"))
      await markReviewed(clone.project, { modules: moved, project: true, reviewer: "Bench" });
  }
  const percent = Object.fromEntries(
    Object.entries(counts).map(([name, count]) => [name, (100 * count) / commits.length]),
  );
  const values = await seedValues(clone);
  if (values.misses.length > 0) process.exitCode = 1;
  return {
    commits: commits.length,
    facts: facts.length,
    percentWithWarning: (100 * warned) / commits.length,
    percentByWorstGrade: percent,
    commitsChangedBy: changedBy,
    findings: raised,
    values,
  };
});
