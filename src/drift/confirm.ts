// A person says that one fact still holds. The rest of its doc is as reviewed, or as doubtful, as it was.
import { badUsage, CmapError } from "../platform/errors.js";
import { someOf } from "../platform/lists.js";
import { unique } from "../platform/order.js";
import { unknownName } from "../platform/suggest.js";
import { checkExports, exportsKey } from "./exports.js";
import type { DocName } from "./model.js";
import { ownKey, watchSome } from "./names.js";
import { readRecords, type ReviewRecord, type Watch } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";
import { compareExports, surfaceOf } from "./surface.js";
import { VanishedNames } from "./vanished.js";
import { amendRecord } from "./write-records.js";

/** The ids, by the scope that states them. Throws on one that no scope states, or several do. */
export function factsCalled(scopes: Scope[], ids: string[]): Map<Scope, string[]> {
  const all = scopes.flatMap((scope) => scope.statements.map((statement) => ({ scope, ...statement })));
  const chosen = new Map<Scope, string[]>();
  for (const id of ids) {
    const [first, ...others] = all.filter((one) => one.id === id || one.formerId === id);
    const known = all.map((one) => one.id);
    if (!first)
      throw unknownName(
        "unknown-fact",
        "No fact in force has the id",
        id,
        known,
        "Find its id with `cmap drift` or `cmap why FILE`.",
      );
    if (others.some(({ scope }) => scope !== first.scope)) {
      const docs = unique([first, ...others].map(({ scope }) => scope.path));
      throw badUsage(
        `Several docs state the fact ${id}: ${someOf(docs)}.`,
        "Choose one with --module ID or --project.",
      );
    }
    chosen.set(first.scope, [...(chosen.get(first.scope) ?? []), first.id]);
  }
  return chosen;
}

/** Notes that the names which history shows to be gone are known to be so. With `facts`, only theirs. */
export async function dismissVanished(
  repo: Repository,
  scope: Scope,
  { names }: ReviewRecord,
  facts?: string[],
): Promise<void> {
  for (const { mention } of await new VanishedNames(repo).check(scope, { names }))
    if (facts?.includes(mention.statement.id) ?? true) names.set(ownKey(mention), {});
}

async function dismissExports(repo: Repository, scope: Scope, record: ReviewRecord, facts: string[]): Promise<void> {
  if (!scope.module || !record.files) return;
  const difference = compareExports(repo, record, await surfaceOf(repo, scope.module.id, record.files));
  for (const { statement, state } of await checkExports(repo, scope, record, difference))
    if (facts.includes(statement.id)) record.names.set(exportsKey(statement), { seen: state });
}

export async function confirmFacts(
  repo: Repository,
  chosen: Map<Scope, string[]>,
  by: Pick<ReviewRecord, "reviewer" | "evidence">,
): Promise<DocName[]> {
  const { records, problems } = readRecords(repo.draft, [...chosen.keys()]);
  if (problems[0]) throw new CmapError({ ...problems[0], exitCode: 1 });
  const listed: DocName[] = [];
  for (const [scope, facts] of chosen) {
    const record = records.get(scope.record) ?? { names: new Map<string, Watch>() };
    listed.push(...(await watchSome(repo, scope, record, ({ statement }) => facts.includes(statement.id))));
    await dismissVanished(repo, scope, record, facts);
    await dismissExports(repo, scope, record, facts);
    amendRecord(repo.draft, scope, record, by);
  }
  repo.save();
  return listed;
}
