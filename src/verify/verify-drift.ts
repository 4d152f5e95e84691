// The part of `verify` that reads code. Plain `verify` never loads it.
import { requireModule } from "../context/lookup.js";
import { Draft } from "../context/writer/draft.js";
import { identityOf } from "../drift/explain.js";
import { leftOutFindings } from "../drift/left-out.js";
import type { ModuleDrift } from "../drift/model.js";
import { watchAll } from "../drift/names.js";
import type { Records } from "../drift/records.js";
import { inspect, reportOf } from "../drift/report.js";
import { openRepository, type Repository } from "../drift/repository.js";
import { scopesOf } from "../drift/scopes.js";
import { hasContext } from "../platform/project.js";
import { uncheckedBans } from "./blind-spots.js";
import type { Issue, VerifyOptions } from "./verify.js";

/** The drift where a branch began. */
export interface Baseline {
  known: Set<string>;
  /** What the docs named there, which serves where nobody has reviewed them. */
  names: Records;
  fingerprints: Map<string, string>;
}

export async function baselineAt(root: string): Promise<Baseline> {
  const baseline: Baseline = { known: new Set(), names: new Map(), fingerprints: new Map() };
  if (!hasContext(root)) return baseline;
  const repo = await openRepository(new Draft(root));
  const { suspicions, touched } = await inspect(repo);
  baseline.known = new Set(suspicions.map(identityOf));
  for (const key of (await uncheckedBans(repo)).keys()) baseline.known.add(key);
  for (const scope of scopesOf(repo.context))
    baseline.names.set(scope.record, { names: (await watchAll(repo, scope)).names });
  for (const path of [...touched.values()].flat())
    baseline.fingerprints.set(path, (await repo.fingerprints.surface(path))?.print ?? "");
  return baseline;
}

async function touchedSince(repo: Repository, paths: string[], { fingerprints }: Baseline): Promise<string[]> {
  const touched: string[] = [];
  for (const path of paths)
    if (fingerprints.get(path) !== ((await repo.fingerprints.surface(path))?.print ?? "")) touched.push(path);
  return touched;
}

export async function verifyDrift(
  draft: Draft,
  options: VerifyOptions,
  baseline?: Baseline,
): Promise<{ findings: Issue[]; modules: ModuleDrift[]; paths: readonly string[] }> {
  const repo = await openRepository(draft);
  const inspection = await inspect(repo, baseline?.names);
  if (baseline) {
    inspection.suspicions = inspection.suspicions.filter((found) => !baseline.known.has(identityOf(found)));
    for (const [id, paths] of inspection.touched) inspection.touched.set(id, await touchedSince(repo, paths, baseline));
  }
  const chosen = options.modules?.map((id) => requireModule(repo.context, id).id);
  if (chosen)
    inspection.suspicions = inspection.suspicions.filter(({ scope }) =>
      scope.modules.some((id) => chosen.includes(id)),
    );
  const { findings, modules: all } = await reportOf(inspection);
  const modules = all.filter(({ id }) => chosen?.includes(id) ?? true);
  // In cmap 0.2, --stale and --freshness only added warnings. A missing path stays the error of plain `verify`.
  const graded = options.drift
    ? findings
    : findings.filter(({ code }) => code !== "missing-path").map((one): Issue => ({ ...one, level: "warning" }));
  const stale =
    options.stale || options.freshness ? await (await import("./stale.js")).staleFindings(repo, modules, options) : [];
  const unchecked = [...(options.drift ? await uncheckedBans(repo) : [])].flatMap(([key, finding]) =>
    baseline?.known.has(key) || chosen?.includes(finding.module ?? "") === false ? [] : finding,
  );
  const leftOut = leftOutFindings(repo, scopesOf(repo.context), inspection.records);
  return { findings: [...graded, ...unchecked, ...leftOut, ...stale], modules, paths: repo.paths() };
}
