import { requireModule } from "../context/lookup.js";
import { requireContext } from "../context/read.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { CmapError, describe } from "../platform/errors.js";
import { gitUser } from "../platform/git.js";
import type { Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { explain } from "./explain.js";
import { leftOutFindings } from "./left-out.js";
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
  /** By default, git's user. */
  reviewer?: string;
  /** What was checked, in a few words. */
  evidence?: string;
}

export interface Marking {
  modules: string[];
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

async function refuseBroken(repo: Repository, scopes: Scope[]): Promise<void> {
  const { records } = readRecords(repo.draft, scopes);
  // A new record would no longer watch what is not on the disk.
  const [unchecked] = leftOutFindings(repo, scopes, records);
  if (unchecked)
    throw new CmapError({ ...unchecked, message: `Nothing was marked. ${unchecked.message}`, exitCode: 1 });
  const found = [];
  for (const scope of scopes) found.push(...(await checkStatements(repo, scope, records.get(scope.record))));
  const broken = found.filter(({ grade }) => grade === "broken");
  const [first, ...rest] = await explain(repo, records, broken.slice(0, 10));
  if (!first) return;
  const more = rest.map((finding) => `\n${describe({ ...finding, fix: undefined })}`).join("");
  const message = `Nothing was marked, because a fact is broken. ${first.message}${more}`;
  throw new CmapError({ ...first, code: "broken-fact", message, exitCode: 1 });
}

async function recordOf(repo: Repository, scope: Scope): Promise<ReviewRecord> {
  const names = await watchAll(repo, scope);
  if (!scope.module) return { names };
  const { files, exports } = await surfaceOf(repo, scope.module.id);
  const imports = await watchImports(repo, scope.module.id);
  return { names, files, imports, exports: new Map(exports.map((one) => [exportKey(one), one.print])) };
}

/**
 * Records that a person has read these docs against the code as it is now. This is a person's act: do not expose it
 * to an agent. Throws, and records nothing, while one of their facts is broken.
 */
export async function markReviewed({ root }: Project, options: MarkOptions): Promise<Marking & Receipt> {
  if (!options.all && !options.project && !options.modules?.length) {
    throw new CmapError({
      code: "bad-usage",
      message: "Say what was reviewed.",
      fix: "Pass --module ID, --project or --all.",
    });
  }
  requireContext(root);
  const reviewer = options.reviewer?.trim() || (gitUser(root) ?? process.env.USER ?? process.env.USERNAME ?? "unknown");
  const review = {
    reviewer,
    reviewedAt: new Date().toISOString(),
    evidence: options.evidence && redact(options.evidence),
  };
  return transact(root, { dryRun: options.dryRun }, async (draft) => {
    const repo = await openRepository(draft);
    const scopes = chosenScopes(repo, options);
    await repo.index();
    await refuseBroken(repo, scopes);
    const watched = { names: 0, exports: 0, files: 0 };
    for (const scope of scopes) {
      const record = await recordOf(repo, scope);
      replaceRecord(draft, scope, (scope.module ?? record.names.size > 0) ? { ...record, ...review } : undefined);
      for (const key of ["names", "exports", "files"] as const) watched[key] += record[key]?.size ?? 0;
    }
    const modules = scopes.flatMap(({ module }) => module ?? []);
    await noteReviewed(repo, modules, review);
    repo.save();
    return { modules: modules.map(({ id }) => id), reviewer, watched };
  });
}
