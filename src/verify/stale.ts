// The warnings of `verify --stale` and `--freshness`: code or notes that are newer than a doc. Judged by content.
import type { Finding, ModuleDoc } from "../context/model.js";
import type { ModuleDrift } from "../drift/model.js";
import { markCommand } from "../drift/records.js";
import { compareSnapshot, readSnapshot, SNAPSHOT } from "../drift/snapshot.js";
import type { Repository } from "../drift/repository.js";
import { textAt } from "../evidence/file-history.js";
import { fingerprintedText } from "../evidence/fingerprints.js";
import { evidenceLogOf } from "../handoff/evidence-log.js";
import { readInbox } from "../inbox/read.js";
import { fingerprintsOf } from "../languages/versions.js";
import { attempt, CmapError } from "../platform/errors.js";
import { commitsOf, gitPaths } from "../platform/git.js";
import { groupBy } from "../platform/order.js";
import { plural } from "../platform/text.js";
import { andMoreFiles, warning } from "./checks/check.js";

function about({ id, docPath }: ModuleDoc, code: string, message: string): Finding {
  const fix = `Read the doc against the code, then run: ${markCommand({ modules: [id] })}`;
  return warning(code, { message, path: docPath, module: id, fix });
}

function staleModule(module: ModuleDoc, [first, ...more]: string[], since: string): Finding[] {
  if (!first) return [];
  const message = `The doc of ${module.id} may be stale: ${andMoreFiles(first, more.length)} changed since ${since}.`;
  return [about(module, "stale-module", message)];
}

/** The first file whose code differs from what it was when the doc was last committed. */
async function changedSinceDoc(repo: Repository, { id, docPath }: ModuleDoc): Promise<string[]> {
  const { root } = repo;
  const [commit] = commitsOf(root, docPath, 1);
  if (!commit || textAt(root, commit, docPath) !== repo.draft.read(docPath, Infinity, fingerprintedText)) return [];
  const differing = gitPaths(root, ["diff", "--name-only", "-z", "--relative", "--no-renames", commit, "--"]) ?? [];
  const untracked = gitPaths(root, ["ls-files", "-z", "--others", "--exclude-standard"]) ?? [];
  for (const path of [...differing, ...untracked].filter((one) => repo.ownerOf(one) === id && repo.isWatched(one))) {
    const then = textAt(root, commit, path);
    const was = then === undefined ? undefined : (await fingerprintsOf(path, then)).surface().print;
    if (was !== (await repo.fingerprints.surface(path))?.print) return [path];
  }
  return [];
}

function newestEvidence({ draft }: Repository, id: string): string {
  const times = draft.read(evidenceLogOf(id), Infinity)?.match(/(?<="createdAt":\s?")[^"]+/g) ?? [];
  return times.sort().at(-1) ?? "";
}

function waiting(repo: Repository, byModule: boolean): Finding[] {
  const { candidates } = readInbox(repo.draft);
  const groups = byModule ? groupBy(candidates, ({ module }) => module) : groupBy(candidates, () => undefined);
  return [...groups].map(([module, all]) => {
    const risky = all.filter(({ risk }) => risk === "high").length;
    const count = plural(all.length, "pending inbox candidate") + (module ? ` for ${module}` : "");
    const message = `${count} to review${risky > 0 ? `, ${risky} of high risk` : ""}.`;
    return warning("pending-candidates", { message, path: all[0].path, module, fix: "Run: cmap inbox review" });
  });
}

/** A module is judged against its review; without one, against the snapshot (`freshness`) or its doc's commit (`stale`). */
export async function staleFindings(
  repo: Repository,
  drift: ModuleDrift[],
  { stale = false, freshness = false }: { stale?: boolean; freshness?: boolean },
): Promise<Finding[]> {
  const read = freshness ? attempt(() => readSnapshot(repo.draft)) : undefined;
  const snapshot = read instanceof CmapError ? undefined : read;
  const diffs = snapshot ? await compareSnapshot(repo, snapshot) : [];
  const findings = waiting(repo, freshness);
  if (read instanceof CmapError) {
    const fix = "Take a new one: cmap freshness snapshot";
    findings.unshift(warning("bad-snapshot", { message: read.message, path: SNAPSHOT, line: read.line ?? 1, fix }));
  }
  for (const module of repo.context.modules) {
    const { watched, touched = [], reviewedAt } = drift.find(({ id }) => id === module.id) ?? {};
    const { changed = [], added = [], removed = [] } = diffs.find(({ id }) => id === module.id) ?? {};
    const sinceSnapshot = staleModule(module, [...changed, ...added, ...removed], "the freshness snapshot");
    if (watched === "all") findings.push(...staleModule(module, touched, "its review"));
    else if (sinceSnapshot.length > 0) findings.push(...sinceSnapshot);
    else if (stale) findings.push(...staleModule(module, await changedSinceDoc(repo, module), "it was last edited"));
    const reviewed = reviewedAt ?? snapshot?.modules[module.id]?.lastSemanticReviewedAt;
    if (freshness && reviewed && newestEvidence(repo, module.id) > reviewed)
      findings.push(about(module, "newer-evidence", `Generated evidence for ${module.id} is newer than its review.`));
  }
  repo.save();
  return findings;
}
