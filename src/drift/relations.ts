// A module's relations against its imports. Tests may import anything, so they count for nothing here.
import { FORBIDDEN_RELATION, type ModuleDoc, type Relation } from "../context/model.js";
import { importsOf, originsOf } from "../languages/import-graph.js";
import type { CodeIndex, Import } from "../languages/model.js";
import { extractFile } from "../languages/registry.js";
import type { Suspicion } from "./model.js";
import type { ReviewRecord, WatchedImport } from "./records.js";
import type { Scope } from "./scopes.js";
import type { Survey } from "./survey.js";

function relationId({ type, target }: Pick<Relation, "type" | "target">): string {
  return `${type}:${target}`;
}

function sourcesOf(survey: Survey, module: string): string[] {
  return survey.codeOf(module).filter((path) => !survey.roles.isTest(path));
}

/** By imported module, the first import of it. */
export async function watchImports(survey: Survey, module: string): Promise<Map<string, WatchedImport>> {
  const index = await survey.index();
  const imports = new Map<string, WatchedImport>();
  for (const from of sourcesOf(survey, module)) {
    for (const to of importsOf(index, from)) {
      const owner = survey.ownerOf(to);
      if (owner === undefined || owner === module || imports.has(owner)) continue;
      const { line = 1, specifier = "" } = index.files.get(from)?.imports.find(({ paths }) => paths.includes(to)) ?? {};
      imports.set(owner, { from, line, specifier, to });
    }
  }
  return imports;
}

/** Each file's first import that reaches `target`, directly or through another module's barrel. */
function crossings(survey: Survey, index: CodeIndex, module: string, target: string): [string, Import][] {
  const reaches = (item: Import): boolean =>
    item.paths.some((path) => survey.ownerOf(path) !== module) &&
    [...item.paths, ...originsOf(index, item).map(({ path }) => path)].some((path) => survey.ownerOf(path) === target);
  survey.consultAll(sourcesOf(survey, module));
  return sourcesOf(survey, module).flatMap((path): [string, Import][] => {
    const item = index.files.get(path)?.imports.find(reaches);
    return item ? [[path, item]] : [];
  });
}

async function hasImport(path: string, specifier: string, text = ""): Promise<boolean> {
  return (
    text.includes(specifier) && (await extractFile(path, text)).imports.some((item) => item.specifier === specifier)
  );
}

function importAtReview(survey: Survey, { imports }: ReviewRecord, target: string): WatchedImport | undefined {
  return imports?.get(target) ?? [...(imports?.values() ?? [])].find(({ to }) => survey.ownerOf(to) === target);
}

async function checkForbidden(survey: Survey, scope: Scope, id: string, relation: Relation): Promise<Suspicion[]> {
  const { target, line } = relation;
  return crossings(survey, await survey.index(), id, target).map(([path, item]) => ({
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
  survey: Survey,
  scope: Scope,
  record: ReviewRecord,
  relation: Relation,
): Promise<Suspicion | undefined> {
  const { type, target, line } = relation;
  const id = scope.module?.id ?? "";
  const was = importAtReview(survey, record, target);
  if (!was) return undefined;
  // While the recorded import stands, a brief need not load the index.
  const stands =
    survey.exists(was.from) &&
    survey.exists(was.to) &&
    survey.ownerOf(was.from) === id &&
    survey.ownerOf(was.to) === target;
  const recorded = record.files?.get(was.from) ?? "";
  if (stands && (await survey.fingerprints.surface(was.from, recorded))?.print === recorded) return undefined;
  const alive = (await watchImports(survey, id)).get(target);
  if (alive) survey.consulted.add(alive.from);
  if (alive || crossings(survey, await survey.index(), id, target).length > 0) return undefined;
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
export async function checkRelations(survey: Survey, scope: Scope, record?: ReviewRecord): Promise<Suspicion[]> {
  const found: Suspicion[] = [];
  const { id = "", relations = [] } = scope.module ?? {};
  for (const relation of relations.filter(({ target }) => target !== id)) {
    if (relation.type === FORBIDDEN_RELATION) found.push(...(await checkForbidden(survey, scope, id, relation)));
    const dead = relation.type === "depends_on" && record && (await checkAlive(survey, scope, record, relation));
    if (dead) found.push(dead);
  }
  return found;
}

function areRelated(survey: Survey, { id, relations }: ModuleDoc, other: string): boolean {
  const back = survey.context.modules.find((module) => module.id === other)?.relations ?? [];
  return (
    relations.some(({ type, target }) => target === other && type !== "used_by") ||
    back.some(({ type, target }) => target === id && (type === "used_by" || type === "related_to"))
  );
}

/** Imports that are new since the review, and that no relation accounts for. */
export async function checkNewImports(survey: Survey, scope: Scope, record: ReviewRecord): Promise<Suspicion[]> {
  const { module } = scope;
  if (!module || !record.files) return [];
  return [...(await watchImports(survey, module.id))].flatMap(([target, { from, line, specifier }]): Suspicion | [] => {
    if (importAtReview(survey, record, target) || areRelated(survey, module, target)) return [];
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
