import type { Finding } from "../context/model.js";
import { requireContext } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import type { Project } from "../platform/project.js";
import { explain } from "./explain.js";
import { checkablePart, leftOutUnder } from "./left-out.js";
import { checkExports, exportChanges } from "./exports.js";
import { inOrder, type DriftReport, type ModuleDrift, type Suspicion, type ExportChanges } from "./model.js";
import { unrecordedNames } from "./names.js";
import { readRecords, watchedBy, type Records } from "./records.js";
import { checkNewImports } from "./relations.js";
import { openRepository, type Repository } from "./repository.js";
import { moduleScope, scopesOf } from "./scopes.js";
import { checkStatements } from "./statements.js";
import { compareExports, surfaceOf, touchedFiles } from "./surface.js";
import { VanishedNames } from "./vanished.js";

/** All that the checks find, before git is asked. */
export interface Inspection {
  repo: Repository;
  records: Records;
  problems: Finding[];
  suspicions: Suspicion[];
  /** By module. */
  touched: Map<string, string[]>;
  exports: Map<string, ExportChanges | undefined>;
}

/** `standIns` serve for the scopes that have no record of their own. */
export async function inspect(repo: Repository, standIns?: Records): Promise<Inspection> {
  const scopes = scopesOf(repo.context);
  const { records, problems } = readRecords(repo.draft, scopes);
  // The index lists the files too, so loading it first spares a second listing.
  if ([...records.values()].some(({ files }) => files)) await repo.index();
  const inspection: Inspection = { repo, records, problems, suspicions: [], touched: new Map(), exports: new Map() };
  const vanished = new VanishedNames(repo);
  for (const scope of scopes) {
    const whole = records.get(scope.record);
    const record = whole && checkablePart(repo, whole);
    const names = new Map([...(standIns?.get(scope.record)?.names ?? []), ...(record?.names ?? [])]);
    inspection.suspicions.push(...(await checkStatements(repo, scope, { ...record, names })));
    // The stand-ins tell what a branch took away, and history would add what is older.
    if (!standIns)
      inspection.suspicions.push(...(await vanished.check(scope, record)).map(({ suspicion }) => suspicion));
    if (!scope.module || !record?.files) continue;
    const surface = await surfaceOf(repo, scope.module.id, record.files);
    inspection.touched.set(scope.module.id, touchedFiles(repo, record.files, surface.files));
    const difference = compareExports(repo, record, surface);
    inspection.exports.set(scope.module.id, exportChanges(difference));
    inspection.suspicions.push(...(await checkExports(repo, scope, record, difference)));
    inspection.suspicions.push(...(await checkNewImports(repo, scope, record)));
  }
  vanished.save();
  return inspection;
}

export async function reportOf({
  repo,
  records,
  problems,
  suspicions,
  touched,
  exports,
}: Inspection): Promise<DriftReport> {
  const findings = await explain(repo, records, suspicions);
  const unrecorded = new Map<string, string[]>();
  for (const module of repo.context.modules) {
    const scope = moduleScope(module);
    const record = records.get(scope.record);
    if (record) unrecorded.set(module.id, await unrecordedNames(repo, scope, record));
  }
  repo.save();
  const modules = repo.context.modules.map((module): ModuleDrift => {
    const { id } = module;
    const record = records.get(moduleScope(module).record);
    const grades = suspicions.filter(({ scope }) => scope.modules.includes(id)).map(({ grade }) => grade);
    const files = touched.get(id) ?? [];
    const watched = watchedBy(record);
    const quiet = files.length > 0 ? "touched" : watched === "nothing" ? "unwatched" : "current";
    const grade = grades.includes("broken") ? "broken" : (grades[0] ?? quiet);
    return {
      id,
      grade: grade === "current" && leftOutUnder(repo, moduleScope(module), record).length > 0 ? "unwatched" : grade,
      watched,
      reviewer: record?.reviewer,
      reviewedAt: record?.reviewedAt,
      touched: files,
      exports: files.length > 0 ? exports.get(id) : undefined,
      unrecorded: unrecorded.get(id) ?? [],
    };
  });
  return { modules, findings: inOrder(findings), problems };
}

/** Compares the docs with the code: a grade for each module, and a finding for each fact in doubt. Writes only the cache. */
export async function driftReport({ root }: Project): Promise<DriftReport> {
  requireContext(root);
  return reportOf(await inspect(await openRepository(new Draft(root))));
}
