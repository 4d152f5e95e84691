// Accepting a candidate is a review of what it names, and of nothing else in its module.
import type { Context, FactScope } from "../context/model.js";
import { isScoped } from "../context/scope.js";
import type { Draft } from "../context/writer/draft.js";
import { moduleOf, type Change } from "../inbox/change.js";
import { warnLater } from "../platform/notices.js";
import { referencesIn, type Mention } from "./mentions.js";
import type { DocName } from "./model.js";
import { watchSome } from "./names.js";
import { recordOfFile } from "./record-files.js";
import { readRecords, type ReviewRecord } from "./records.js";
import { watchImports } from "./relations.js";
import { openRepository, type Repository } from "./repository.js";
import { scopesOf, type Scope } from "./scopes.js";
import { amendRecord } from "./write-records.js";

const MAY_BE_LEFT_OUT =
  "A name that is not watched may be in a file that this sparse checkout leaves out. In a whole one, run: cmap freshness mark-reviewed --fact ID";

function placesOf({ appliesTo = [], symbols = [] }: Partial<FactScope>): string[] {
  return [...appliesTo, ...symbols];
}

function wordsNamedBy(change: Change): string[] {
  // A verify command's script is checked without a record, and must not make its module count as watched.
  if (["verify", "status", "evidence", "note"].includes(change.kind)) return [];
  const fields = Object.entries(change).flatMap(([key, value]) =>
    /^(was|from|lineText)$/.test(key) ? [] : [value as unknown],
  );
  const texts = fields.flat().filter((value) => typeof value === "string");
  const spans = texts.flatMap((text) => [...text.matchAll(/(`+)([^]+?)\1/g)].map((match) => match[2] ?? ""));
  if (change.kind === "replace-text") spans.push(change.to, `npm ${change.to}`);
  const named = spans.flatMap((text) =>
    referencesIn({ text: text.replaceAll("\n", " ").trim() }).map(({ word }) => word),
  );
  return [...named, ...placesOf(change as Partial<FactScope>)];
}

function bearsOn(change: Change, scope: Scope): boolean {
  // Such a fact may have gone to any of the docs that were edited.
  if (change.kind === "move-scope" || isScoped(change as Partial<FactScope>)) return true;
  if (change.kind === "replace-text") return change.doc === scope.path;
  const [first] = scope.statements;
  if (first?.kind === "decision") return change.kind === "decision" || change.kind === "replace-fact";
  return change.kind !== "decision" && moduleOf(change)?.toLowerCase() === scope.module?.id.toLowerCase();
}

/** An accepted dependency is watched for its last import, in a module that has been marked reviewed. */
async function addImports(
  repo: Repository,
  { module }: Scope,
  { imports }: ReviewRecord,
  changes: Change[],
): Promise<void> {
  const targets = changes.flatMap((change) => (change.kind === "relation" ? change.relations : []));
  for (const change of changes) if (change.kind === "remove-relation") imports?.delete(change.target);
  if (!module || !imports || targets.length === 0) return;
  for (const [target, one] of await watchImports(repo, module.id)) {
    if (targets.some((relation) => relation.target === target)) imports.set(target, one);
  }
}

/** Adds what accepted changes name to the review records. Call it once the docs are final; `before` is as they were. */
export async function draftWatches(
  draft: Draft,
  before: Context,
  changes: Change[],
  reviewer: string,
): Promise<DocName[]> {
  const naming = changes
    .map((change) => ({ change, words: wordsNamedBy(change) }))
    .filter(({ change, words }) => words.length > 0 || /relation$|^move-scope$/.test(change.kind));
  if (naming.length === 0) return [];
  const listed: DocName[] = [];
  const repo = await openRepository(draft);
  const edited = new Set(draft.edits().map(({ path }) => path));
  const scopes = scopesOf(repo.context).filter(({ path }) => edited.has(path));
  const { records, problems } = readRecords(draft, scopes);
  const earlier = new Map(scopesOf(before).map(({ record, statements }) => [record, statements]));
  for (const scope of scopes.filter(({ record }) => !problems.some(({ path = "" }) => recordOfFile(path) === record))) {
    const own = naming.filter(({ change }) => bearsOn(change, scope));
    const words = new Set(own.flatMap((one) => one.words));
    const isRewritten = own.some(({ change }) => change.kind.startsWith("replace") || change.kind === "section");
    const old = new Map(earlier.get(scope.record)?.map((one) => [one.id, placesOf(one)]));
    const isAccepted = ({ word, statement }: Mention): boolean => {
      const { id, kind } = statement;
      const isNewPlace = placesOf(statement).includes(word) && !old.get(id)?.includes(word);
      return (
        isNewPlace || (words.has(word) && (!old.has(id) || kind === "prose" || (kind === "decision" && isRewritten)))
      );
    };
    const record: ReviewRecord = records.get(scope.record) ?? { reviewer, names: new Map() };
    const hasMoved = own.some(({ change }) => change.kind === "move-scope");
    if (words.size > 0 || hasMoved) listed.push(...(await watchSome(repo, scope, record, isAccepted)));
    await addImports(
      repo,
      scope,
      record,
      own.map(({ change }) => change),
    );
    amendRecord(draft, scope, record);
  }
  repo.save();
  if (listed.some(({ files }) => files.length === 0) && repo.leftOut().files.length > 0)
    warnLater(draft.root, MAY_BE_LEFT_OUT);
  return listed;
}
