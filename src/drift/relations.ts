// A module's relations against its imports. Tests may import anything, so they count for nothing here.
import { extname } from "node:path";
import { FORBIDDEN_RELATION, type ModuleDoc, type Relation } from "../context/model.js";
import { SHARED_TAG } from "../languages/fingerprint.js";
import { importsOf, originsOf } from "../languages/import-graph.js";
import type { CodeIndex, Import } from "../languages/model.js";
import { extractFile, languageOf } from "../languages/registry.js";
import { wasReviewedAsTest, methodFor } from "../languages/versions.js";
import type { Suspicion } from "./model.js";
import type { ReviewRecord, WatchedImport } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";

function relationId({ type, target }: Pick<Relation, "type" | "target">): string {
  return `${type}:${target}`;
}

function sourcesOf(repo: Repository, module: string): string[] {
  return repo.codeOf(module).filter((path) => !repo.roles.isTest(path));
}

/** By imported module, the first import of it. */
export async function watchImports(
  repo: Repository,
  module: string,
  files = sourcesOf(repo, module),
): Promise<Map<string, WatchedImport>> {
  const index = await repo.index();
  const imports = new Map<string, WatchedImport>();
  for (const from of files) {
    for (const to of importsOf(index, from)) {
      const owner = repo.ownerOf(to);
      if (owner === undefined || owner === module || imports.has(owner)) continue;
      const item = index.files.get(from)?.imports.find(({ paths, inTest }) => !inTest && paths.includes(to));
      if (item) imports.set(owner, { from, line: item.line, specifier: item.specifier, to });
    }
  }
  return imports;
}

/** Each file's first import that leaves its own module and reaches the target, directly or through a barrel. */
export function importsReaching(
  index: CodeIndex,
  files: string[],
  { isOwn, isTarget }: Record<"isOwn" | "isTarget", (path: string) => boolean>,
): [string, Import][] {
  const reaches = (item: Import): boolean =>
    !item.inTest &&
    !item.paths.every(isOwn) &&
    [...item.paths, ...originsOf(index, item).map(({ path }) => path)].some(isTarget);
  return files.flatMap((path): [string, Import][] => {
    const item = index.files.get(path)?.imports.find(reaches);
    return item ? [[path, item]] : [];
  });
}

function crossings(repo: Repository, index: CodeIndex, module: string, target: string): [string, Import][] {
  const files = sourcesOf(repo, module);
  repo.consultAll(files);
  return importsReaching(index, files, {
    isOwn: (path) => repo.ownerOf(path) === module,
    isTarget: (path) => repo.ownerOf(path) === target,
  });
}

async function hasImport(path: string, specifier: string, text = ""): Promise<boolean> {
  const isThere = text.includes(specifier.split("::").at(-1) ?? "");
  return isThere && (await extractFile(path, text)).imports.some((item) => item.specifier === specifier);
}

function importAtReview(repo: Repository, { imports }: ReviewRecord, target: string): WatchedImport | undefined {
  return imports?.get(target) ?? [...(imports?.values() ?? [])].find(({ to }) => repo.ownerOf(to) === target);
}

async function checkForbidden(repo: Repository, scope: Scope, id: string, relation: Relation): Promise<Suspicion[]> {
  const { target, line } = relation;
  return crossings(repo, await repo.index(), id, target).map(([path, item]) => ({
    grade: "broken",
    code: "forbidden-import",
    scope,
    statement: { id: relationId(relation), text: `${id} must not depend on ${target}` },
    line,
    reason: `the code imports ${target}`,
    source: { path, line: item.line },
    state: path,
    shownBy: (text) => hasImport(path, item.specifier, text),
  }));
}

async function checkAlive(
  repo: Repository,
  scope: Scope,
  record: ReviewRecord,
  relation: Relation,
): Promise<Suspicion | undefined> {
  const { type, target, line } = relation;
  const id = scope.module?.id ?? "";
  const was = importAtReview(repo, record, target);
  if (!was) return undefined;
  // While the recorded import stands, a brief need not load the index.
  const stands =
    repo.exists(was.from) && repo.exists(was.to) && repo.ownerOf(was.from) === id && repo.ownerOf(was.to) === target;
  const recorded = record.files?.get(was.from) ?? "";
  if (stands && (await repo.fingerprints.surface(was.from, recorded))?.print === recorded) return undefined;
  const alive = (await watchImports(repo, id)).get(target);
  if (alive) repo.consulted.add(alive.from);
  if (alive || crossings(repo, await repo.index(), id, target).length > 0) return undefined;
  return {
    grade: "changed",
    code: "relation-dead",
    scope,
    statement: { id: relationId(relation), text: `${id} depends on ${target}` },
    line,
    reason: `nothing in ${id} imports ${target} any more`,
    source: { path: was.from, line: was.line },
    shownBy: async (text) => !(await hasImport(was.from, was.specifier, text)),
    repair: { kind: "remove-relation", module: id, type, target },
  };
}

/** Stated relations that the code contradicts. */
export async function checkRelations(repo: Repository, scope: Scope, record?: ReviewRecord): Promise<Suspicion[]> {
  const found: Suspicion[] = [];
  const { id = "", relations = [] } = scope.module ?? {};
  for (const relation of relations.filter(({ target }) => target !== id)) {
    if (relation.type === FORBIDDEN_RELATION) found.push(...(await checkForbidden(repo, scope, id, relation)));
    const dead = relation.type === "depends_on" && record && (await checkAlive(repo, scope, record, relation));
    if (dead) found.push(dead);
  }
  return found;
}

function areRelated(repo: Repository, { id, relations }: ModuleDoc, other: string): boolean {
  const back = repo.context.modules.find((module) => module.id === other)?.relations ?? [];
  return (
    relations.some(({ type, target }) => target === other && type !== "used_by") ||
    back.some(({ type, target }) => target === id && (type === "used_by" || type === "related_to"))
  );
}

/** The files in which an import that the review did not record is a new one. */
async function comparableSources(repo: Repository, module: string, recorded: Map<string, string>): Promise<string[]> {
  // A review that read a kind of file as text saw none of its imports.
  const asText = [...recorded].filter(([path, print]) => methodFor(path, print).language !== languageOf(path));
  const unseen = new Set(asText.map(([path]) => extname(path)));
  const files: string[] = [];
  for (const path of sourcesOf(repo, module)) {
    const print = recorded.get(path);
    if (unseen.has(extname(path)) || wasReviewedAsTest(path, print)) continue;
    // cmap 0.3 missed some kinds of import, such as a worker's, so a file that is as it was has gained none.
    if (!print?.startsWith(SHARED_TAG) || (await repo.fingerprints.surface(path, print))?.print !== print)
      files.push(path);
  }
  return files;
}

/** Imports that are new since the review, and that no relation accounts for. */
export async function checkNewImports(repo: Repository, scope: Scope, record: ReviewRecord): Promise<Suspicion[]> {
  const { module } = scope;
  if (!module || !record.files) return [];
  const imports = await watchImports(repo, module.id, await comparableSources(repo, module.id, record.files));
  return [...imports].flatMap(([target, { from, line, specifier }]): Suspicion | [] => {
    if (importAtReview(repo, record, target) || areRelated(repo, module, target)) return [];
    const relation = { type: "depends_on", target };
    return {
      grade: "changed",
      code: "relation-missing",
      scope,
      statement: { id: relationId(relation), text: "" },
      line: module.relations[0]?.line ?? 1,
      reason: `${module.id} now imports ${target}, and no relation says so`,
      source: { path: from, line },
      shownBy: (text) => hasImport(from, specifier, text),
      repair: { kind: "relation", module: module.id, relations: [relation] },
    };
  });
}
