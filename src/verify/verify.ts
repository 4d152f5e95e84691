import { CONTEXT } from "../context/layout.js";
import type { Finding, Foreign } from "../context/model.js";
import { needsOneCheckout } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import type { DriftFinding, ModuleDrift } from "../drift/model.js";
import { isMemoryFile } from "../memories/names.js";
import { joinStore, type Joined } from "../memories/read.js";
import { changedFiles } from "../platform/git.js";
import { listProjectFiles } from "../platform/list-files.js";
import { compareText, unique } from "../platform/order.js";
import { hasContext, projectPath, type Project } from "../platform/project.js";
import { leftOutOf, memoryLeftOut } from "../platform/sparse.js";
import { error, warning, type Check, type Subject } from "./checks/check.js";
import { currentGraph, legacyFolders, readableDocs, requiredFiles } from "./checks/docs.js";
import { readableLinks } from "./checks/links.js";
import {
  changedFilesOwned,
  coverageOf,
  modulePaths,
  modulesOwnCode,
  singleOwners,
  unownedSource,
  type Coverage,
} from "./checks/paths.js";
import { listedScripts, matchingEntrypoints } from "./checks/project.js";
import { readableCandidates, reviewRecords } from "./checks/records.js";
import { decisionLinks, distinctAliases, mapRows, relationTargets } from "./checks/references.js";
import { scopesHoldFiles, EMPTY_SCOPE } from "./checks/scopes.js";
import { noSecrets } from "./checks/secrets.js";
import { withNested } from "./nested.js";
import type { Baseline } from "./verify-drift.js";

export interface VerifyOptions {
  /** Warn about files that git reports as changed and no module owns. */
  changed?: boolean;
  /** The same for these files, without git. */
  changedFiles?: string[];
  /** Measure the share of source files that have an owner. */
  coverage?: boolean;
  /** Compare the docs with the code: a broken fact is an error, a changed one a warning. */
  drift?: boolean;
  /** Warn about drift, about code that changed since a doc's review or last commit, and about waiting candidates. */
  stale?: boolean;
  /** The same against the review or `freshness snapshot`, and about newer generated evidence. */
  freshness?: boolean;
  /** A changed fact fails too. Implies `drift`. */
  strict?: boolean;
  /** Report only what arose since the branch left this git ref. Implies `drift`. */
  base?: string;
  /** Report the drift of these modules alone, with that of the decisions on them. */
  modules?: string[];
}

/** A drift finding has its grade, fact and place in the code too. */
export type Issue = Finding & Foreign & Partial<Omit<DriftFinding, keyof Finding>>;

export interface VerifyReport {
  /** False if any issue is an error or, with `strict`, a changed fact. */
  passed: boolean;
  ok: string[];
  /** Errors first, then by place. */
  issues: Issue[];
  coverage?: Coverage;
  /** The modules that no review record watches yet. */
  unwatched: string[];
  /** Each module's grade, where the code was read. */
  drift?: ModuleDrift[];
  /** What was and was not looked at, in sentences, where the checks' names do not tell. */
  notes?: string[];
}

export type Findings = Omit<VerifyReport, "passed">;

/** The checks that can find an error. */
const STRUCTURE: Check[] = [requiredFiles, readableDocs, mapRows, modulePaths, relationTargets];
const HYGIENE: Check[] = [
  decisionLinks,
  distinctAliases,
  modulesOwnCode,
  singleOwners,
  listedScripts,
  matchingEntrypoints,
  legacyFolders,
  currentGraph,
];

async function subjectOf(draft: Draft, paths?: readonly string[]): Promise<Subject> {
  const store = await draft.store();
  let listed: string[] | undefined;
  const leftOut = leftOutOf(draft.root);
  const onDisk = (): readonly string[] => paths ?? listProjectFiles(draft.root).map(({ path }) => path);
  const files = (): string[] => (listed ??= [...onDisk().map((path) => path.normalize("NFC")), ...leftOut.files]);
  return { draft, store, context: store.context, joined: await joinStore(draft.root, store), files, leftOut };
}

/** The findings of every check that can fail `verify`, for the project as `draft` would leave it. */
export async function checkStructure(draft: Draft): Promise<Finding[]> {
  const subject = await subjectOf(draft);
  return STRUCTURE.flatMap((check) => check.run(subject));
}

function changedCheck(project: Project, options: VerifyOptions, { context }: Joined): Check[] {
  if (!options.changed && !options.changedFiles) return [];
  const named = options.changedFiles?.map((file) => projectPath(project, file)) ?? [];
  const fromGit = options.changed ? changedFiles(project.root) : [];
  if (fromGit ?? options.changedFiles) {
    return [
      changedFilesOwned(unique([...named, ...(fromGit ?? [])]).filter((file) => !isMemoryFile(context.others, file))),
    ];
  }
  const message = "Without git, cmap cannot tell which files changed.";
  return [
    { ok: "", run: () => [warning("no-git", { path: CONTEXT, message, fix: "Name them with --changed-files." })] },
  ];
}

function byUrgency(a: Finding, b: Finding): number {
  return compareText(a.level, b.level) || compareText(a.path ?? "", b.path ?? "") || (a.line ?? 0) - (b.line ?? 0);
}

async function examine(project: Project, options: VerifyOptions, baseline?: Baseline): Promise<Findings> {
  const draft = new Draft(project.root);
  const readsCode = options.drift || options.stale || options.freshness;
  const drift = readsCode ? await (await import("./verify-drift.js")).verifyDrift(draft, options, baseline) : undefined;
  const subject = await subjectOf(draft, drift?.paths);
  const coverage = options.coverage ? coverageOf(subject) : undefined;
  const { check, unwatched } = reviewRecords(subject);
  const checks = [
    ...STRUCTURE,
    ...HYGIENE,
    ...(subject.joined.context.others ? [readableLinks] : []),
    check,
    await readableCandidates(subject),
    await scopesHoldFiles(subject),
    await noSecrets(subject),
    ...changedCheck(project, options, subject.joined),
  ];
  if (coverage) checks.push({ ok: "Every source file has an owner", run: () => unownedSource(coverage) });
  const results = checks.map((one): { ok: string; findings: Issue[] } => ({ ok: one.ok, findings: one.run(subject) }));
  if (drift) results.push({ ok: "No watched fact is broken or changed", findings: drift.findings });
  // Drift says more about a lost path than the plain check does.
  const lostPaths = drift?.findings.filter(({ code }) => code === "missing-path") ?? [];
  const isRepeat = ({ code, grade, path, line, message }: Issue): boolean =>
    !grade &&
    (code === "missing-path" || code === "empty-glob") &&
    lostPaths.some((lost) => lost.path === path && lost.line === line && message.includes(`"${lost.source?.path}"`));
  const lostScopes = drift?.findings.filter(({ code }) => code === "scope-gone") ?? [];
  const isLostScope = ({ code, path, message }: Issue): boolean =>
    code === EMPTY_SCOPE && lostScopes.some((lost) => lost.path === path && message.includes(`\`${lost.source?.path}`));
  const issues = results.flatMap(({ findings }) => findings).filter((issue) => !isRepeat(issue) && !isLostScope(issue));
  const ok = results.filter(({ findings }) => findings.length === 0).map((result) => result.ok);
  return { ok, issues, coverage, unwatched, drift: drift?.modules };
}

async function examineBranch(project: Project, options: VerifyOptions, base: string): Promise<Findings> {
  const [{ withBaseTree }, { baselineAt }] = await Promise.all([import("./base-tree.js"), import("./verify-drift.js")]);
  const before = await withBaseTree(project.root, base, async (root) => ({
    baseline: await baselineAt(root),
    issues: hasContext(root) ? (await examine({ root, cwd: root }, { coverage: options.coverage })).issues : [],
  }));
  // Lines move, so they are no part of what makes two findings the same.
  const keyOf = ({ code, path, message }: Issue): string => `${code} ${path} ${message}`;
  const known = new Set(before.issues.filter(({ code }) => code !== "link-missing").map(keyOf));
  const report = await examine(project, options, before.baseline);
  return { ...report, issues: report.issues.filter((issue) => !known.has(keyOf(issue))) };
}

/** Checks that the memory and those nested in it are whole, and that all it points at exists. Writes nothing but the cache. */
export async function verify(project: Project, options: VerifyOptions = {}): Promise<VerifyReport> {
  if (!hasContext(project.root)) {
    const details = {
      path: CONTEXT,
      message: "This project has no .context/ folder.",
      fix: `Run \`cmap adopt\` or \`cmap init --auto\`.${options.drift ? " To check AGENTS.md or CLAUDE.md without one: cmap drift --rules" : ""}`,
    };
    const { message, fix = details.fix } = needsOneCheckout(project.root) ?? memoryLeftOut(project.root) ?? details;
    return { passed: false, ok: [], issues: [error("no-context", { ...details, message, fix })], unwatched: [] };
  }
  const { base, strict } = options;
  // An empty list, as from an unset variable in CI, must not pass by checking nothing.
  const modules = options.modules?.length ? options.modules : undefined;
  const asked = { ...options, modules, drift: options.drift || strict || base !== undefined };
  const look = (one: Project, own: VerifyOptions): Promise<Findings> =>
    base === undefined ? examine(one, own) : examineBranch(one, own, base);
  const report = await withNested(project, asked, look);
  report.issues.sort(byUrgency);
  return { passed: !report.issues.some(({ level, grade }) => level === "error" || (strict && grade)), ...report };
}
