import { requireModule } from "../context/lookup.js";
import { requireContext } from "../context/read.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { badUsage, CmapError, describe, RESOLVE_FIX } from "../platform/errors.js";
import { gitUser } from "../platform/git.js";
import { unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { confirmFacts, dismissVanished, factsCalled } from "./confirm.js";
import { explain } from "./explain.js";
import { leftOutFindings } from "./left-out.js";
import type { DocName } from "./model.js";
import { watchAll } from "./names.js";
import { readRecords, type ReviewRecord } from "./records.js";
import { watchImports } from "./relations.js";
import { openRepository, type Repository } from "./repository.js";
import { scopesOf, type Scope } from "./scopes.js";
import { noteReviewed } from "./snapshot.js";
import { checkStatements } from "./statements.js";
import { exportKey, surfaceOf } from "./surface.js";
import { replaceRecord } from "./write-records.js";

export interface MarkOptions extends WriteOptions {
  /** Each with the decisions that bear on it. */
  modules?: string[];
  /** BRIEF.md's facts, VERIFY.md's commands and the decisions that name no module. */
  project?: boolean;
  all?: boolean;
  /** Confirms these facts, by id, and nothing else. `modules` then only says where to look for them. */
  facts?: string[];
  /** By default, git's user. */
  reviewer?: string;
  /** What was checked, in a few words. */
  evidence?: string;
}

export interface Marking {
  /** Those that now count as reviewed: none, where single facts were confirmed. */
  modules: string[];
  facts: string[];
  /** What the docs name, and whether it is watched. */
  names: DocName[];
  reviewer: string;
  /** How many symbols, files and scripts that the docs name, exports and code files are now watched. */
  watched: { names: number; exports: number; files: number };
}

function chosenScopes({ context }: Repository, { modules = [], project, all }: MarkOptions): Scope[] {
  const ids = modules.map((id) => requireModule(context, id).id);
  const [unreadable] = all || project ? context.problems : [];
  if (unreadable) throw new CmapError({ ...unreadable, exitCode: 1 });
  return scopesOf(context).filter(
    (scope) => all || (scope.modules.length === 0 ? project : scope.modules.some((id) => ids.includes(id))),
  );
}

async function refuseBroken(repo: Repository, scopes: Scope[], facts?: string[]): Promise<void> {
  const { records, problems } = readRecords(repo.draft, scopes);
  // A new record would no longer watch what is not on the disk, or what the other branch of a merge has renamed.
  const [unchecked] = [...problems.filter(({ fix }) => fix === RESOLVE_FIX), ...leftOutFindings(repo, scopes, records)];
  if (unchecked)
    throw new CmapError({ ...unchecked, message: `Nothing was marked. ${unchecked.message}`, exitCode: 1 });
  const found = [];
  for (const scope of scopes) found.push(...(await checkStatements(repo, scope, records.get(scope.record))));
  const broken = found.filter(({ grade, statement }) => grade === "broken" && (facts?.includes(statement.id) ?? true));
  const [first, ...rest] = await explain(repo, records, broken.slice(0, 10));
  if (!first) return;
  const more = rest.map((finding) => `\n${describe({ ...finding, fix: undefined })}`).join("");
  const fix = rest.length > 0 ? "Correct each one. `cmap drift` says how." : first.fix;
  const message = `Nothing was marked, because a fact is broken. ${first.message}${more}`;
  throw new CmapError({ ...first, code: "broken-fact", message, fix, exitCode: 1 });
}

async function recordOf(repo: Repository, scope: Scope, names: ReviewRecord["names"]): Promise<ReviewRecord> {
  await dismissVanished(repo, scope, { names });
  if (!scope.module) return { names };
  const { files, exports } = await surfaceOf(repo, scope.module.id);
  const imports = await watchImports(repo, scope.module.id);
  return { names, files, imports, exports: new Map(exports.map((one) => [exportKey(one), one.print])) };
}

interface Review {
  reviewer: string;
  reviewedAt: string;
  evidence?: string;
}

async function markDocs(repo: Repository, options: MarkOptions, review: Review): Promise<Omit<Marking, "reviewer">> {
  const scopes = chosenScopes(repo, options);
  await refuseBroken(repo, scopes);
  const watched = { names: 0, exports: 0, files: 0 };
  const names: DocName[] = [];
  for (const scope of scopes) {
    const now = await watchAll(repo, scope);
    names.push(...now.listed);
    watched.names += now.names.size;
    const record = await recordOf(repo, scope, now.names);
    replaceRecord(repo.draft, scope, (scope.module ?? record.names.size > 0) ? { ...record, ...review } : undefined);
    for (const key of ["exports", "files"] as const) watched[key] += record[key]?.size ?? 0;
  }
  const modules = scopes.flatMap(({ module }) => module ?? []);
  await noteReviewed(repo, modules, review);
  repo.save();
  return { modules: modules.map(({ id }) => id), facts: [], names, watched };
}

async function markFacts(repo: Repository, options: MarkOptions, review: Review): Promise<Omit<Marking, "reviewer">> {
  const isNarrowed = !!options.modules?.length || options.project;
  const chosen = factsCalled(isNarrowed ? chosenScopes(repo, options) : scopesOf(repo.context), options.facts ?? []);
  const facts = unique([...chosen.values()].flat());
  await refuseBroken(repo, [...chosen.keys()], facts);
  const names = await confirmFacts(repo, chosen, { reviewer: review.reviewer, evidence: review.evidence });
  const watched = unique(names.flatMap(({ name, files }) => (files.length > 0 ? name : [])));
  return { modules: [], facts, names, watched: { names: watched.length, exports: 0, files: 0 } };
}

/**
 * Records that a person has read these docs against the code as it is now. This is a person's act: do not expose it
 * to an agent. Throws, and records nothing, while one of their facts is broken.
 */
export async function markReviewed({ root }: Project, options: MarkOptions): Promise<Marking & Receipt> {
  if (options.facts?.length && options.all)
    throw badUsage("--fact cannot be combined with --all.", "Pass one of the two.");
  if (!options.all && !options.project && !options.modules?.length && !options.facts?.length)
    throw badUsage("Say what was reviewed.", "Pass --fact ID, --module ID, --project or --all.");
  requireContext(root);
  const reviewer = options.reviewer?.trim() || (gitUser(root) ?? process.env.USER ?? process.env.USERNAME ?? "unknown");
  return transact(root, { dryRun: options.dryRun }, async (draft) => {
    const review = draft.mask({ reviewer, reviewedAt: new Date().toISOString(), evidence: options.evidence });
    const repo = await openRepository(draft);
    await repo.index();
    return { reviewer, ...(await (options.facts?.length ? markFacts : markDocs)(repo, options, review)) };
  });
}
