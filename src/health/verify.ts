import { CONTEXT } from "../context/layout.js";
import type { Finding } from "../context/model.js";
import { Draft } from "../context/writer/draft.js";
import { changedFiles } from "../platform/git.js";
import { listProjectFiles } from "../platform/list-files.js";
import { compareText, unique } from "../platform/order.js";
import { isWithin } from "../platform/paths.js";
import { hasContext, projectPath, type Project } from "../platform/project.js";
import { error, warning, type Check, type Subject } from "./checks/check.js";
import { currentGraph, legacyFolders, readableDocs, requiredFiles } from "./checks/docs.js";
import {
  changedFilesOwned,
  coverageOf,
  modulePaths,
  singleOwners,
  unownedSource,
  type Coverage,
} from "./checks/paths.js";
import { listedScripts, matchingEntrypoints } from "./checks/project.js";
import { decisionLinks, distinctAliases, mapRows, relationTargets } from "./checks/references.js";

export interface VerifyOptions {
  /** Warn about files that git reports as changed and no module owns. */
  changed?: boolean;
  /** The same for these files, without git. */
  changedFiles?: string[];
  /** Measure the share of source files that have an owner. */
  coverage?: boolean;
}

export interface VerifyReport {
  /** False if any issue is an error. */
  passed: boolean;
  ok: string[];
  /** Errors first, then by place. */
  issues: Finding[];
  coverage?: Coverage;
}

/** The checks that can find an error. */
const STRUCTURE: Check[] = [requiredFiles, readableDocs, mapRows, modulePaths, relationTargets];
const HYGIENE: Check[] = [
  decisionLinks,
  distinctAliases,
  singleOwners,
  listedScripts,
  matchingEntrypoints,
  legacyFolders,
  currentGraph,
];

async function subjectOf(draft: Draft): Promise<Subject> {
  const store = await draft.store();
  let listed: string[] | undefined;
  const files = (): string[] => (listed ??= listProjectFiles(draft.root).map(({ path }) => path.normalize("NFC")));
  return { draft, store, context: store.context, files };
}

/** The findings of every check that can fail `verify`, for the project as `draft` would leave it. */
export async function checkStructure(draft: Draft): Promise<Finding[]> {
  const subject = await subjectOf(draft);
  return STRUCTURE.flatMap((check) => check.run(subject));
}

function changedCheck(project: Project, options: VerifyOptions): Check[] {
  if (!options.changed && !options.changedFiles) return [];
  const named = options.changedFiles?.map((file) => projectPath(project, file)) ?? [];
  const fromGit = options.changed ? changedFiles(project.root) : [];
  if (fromGit ?? options.changedFiles) {
    return [changedFilesOwned(unique([...named, ...(fromGit ?? [])]).filter((file) => !isWithin(file, CONTEXT)))];
  }
  const message = "Without git, cmap cannot tell which files changed.";
  return [
    { ok: "", run: () => [warning("no-git", { path: CONTEXT, message, fix: "Name them with --changed-files." })] },
  ];
}

function byUrgency(a: Finding, b: Finding): number {
  return compareText(a.level, b.level) || compareText(a.path ?? "", b.path ?? "") || (a.line ?? 0) - (b.line ?? 0);
}

/** Checks that the memory is whole and that all it points at exists. Writes nothing but the cache. */
export async function verify(project: Project, options: VerifyOptions = {}): Promise<VerifyReport> {
  if (!hasContext(project.root)) {
    const details = {
      path: CONTEXT,
      message: "This project has no .context/ folder.",
      fix: "Run `cmap adopt` or `cmap init --auto`.",
    };
    return { passed: false, ok: [], issues: [error("no-context", details)] };
  }
  const subject = await subjectOf(new Draft(project.root));
  const coverage = options.coverage ? coverageOf(subject.context.modules, subject.files()) : undefined;
  const checks = [...STRUCTURE, ...HYGIENE, ...changedCheck(project, options)];
  if (coverage) checks.push({ ok: "Every source file has an owner", run: () => unownedSource(coverage) });
  const results = checks.map((check) => ({ ok: check.ok, findings: check.run(subject) }));
  const issues = results.flatMap(({ findings }) => findings).sort(byUrgency);
  const ok = results.filter(({ findings }) => findings.length === 0).map((result) => result.ok);
  return { passed: issues.every(({ level }) => level !== "error"), ok, issues, coverage };
}
