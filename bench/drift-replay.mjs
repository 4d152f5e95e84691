// Adopts a repository as it was 200 commits ago, and replays them. After each one the docs are mended and marked
// reviewed, so that every commit answers only for itself. Broken findings are printed, to be read against the commit.
import { driftReport, markReviewed, why } from "../dist/lib/index.js";
import { adoptWithFacts, forEachRepository } from "./drift-support.mjs";

const COMMITS = Number(process.env.COMMITS ?? 200);

/** Applies the proposed fix, or else deletes the line: each generated fact, rule and path has one to itself. */
function mend(clone, broken) {
  const byLine = new Map(broken.map((finding) => [`${finding.path}:${finding.line}`, finding]));
  for (const { path, line, repair } of [...byLine.values()].sort((a, b) => b.line - a.line)) {
    clone.edit(path, (text) => {
      const lines = text.split("\n");
      const fixed = repair && lines[line - 1].replace(repair.from ?? repair.path, repair.to ?? repair.replacement);
      return lines.toSpliced(line - 1, 1, ...(fixed ? [fixed] : [])).join("\n");
    });
  }
}

await forEachRepository("node bench/drift-replay.mjs REPOSITORY...", async (clone) => {
  const [start, ...commits] = clone
    .git("rev-list", "--first-parent", "--reverse", `-${COMMITS + 1}`, "HEAD")
    .split("\n");
  clone.git("checkout", "-q", start);
  const facts = await adoptWithFacts(clone);
  const counts = { broken: 0, changed: 0, touched: 0, quiet: 0, mtimeRule: 0 };
  const changedBy = {};
  const brokenFindings = [];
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
    const broken = findings.filter(({ grade }) => grade === "broken");
    brokenFindings.push(
      ...broken.map(({ module, message, fix }) => `${commit.slice(0, 7)} ${module}: ${message} ${fix}`),
    );
    mend(clone, broken);
    const moved = modules.filter(({ grade }) => grade !== "current").map(({ id }) => id);
    if (grades.some((grade) => grade !== "current"))
      await markReviewed(clone.project, { modules: moved, project: true, reviewer: "Bench" });
  }
  const percent = Object.fromEntries(
    Object.entries(counts).map(([name, count]) => [name, (100 * count) / commits.length]),
  );
  return {
    commits: commits.length,
    facts: facts.length,
    percentByWorstGrade: percent,
    commitsChangedBy: changedBy,
    brokenFindings,
  };
});
