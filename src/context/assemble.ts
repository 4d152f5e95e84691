import { groupBy, sortedBy, unique } from "../platform/order.js";
import { NEVER_IN_FORCE } from "./decision-status.js";
import { PATHS } from "./layout.js";
import type { Context, Decision, Finding, ModuleDoc } from "./model.js";
import type { Policy } from "./policy.js";

/** What one file adds to the model. It depends on that file alone, so it can be cached by file. */
export interface ParsedFile {
  module?: ModuleDoc;
  idLine?: number;
  decisions?: Decision[];
  project?: Partial<Context>;
  /** BRIEF.md's. */
  facts?: Pick<Context, "constraints" | "traps">;
  policy?: Policy;
  /** Why the file could not be read. */
  problem?: Finding;
  badEncoding?: Finding;
  findings: Finding[];
}

function distinctModules(files: ParsedFile[], problems: Finding[]): ModuleDoc[] {
  const docs = files.flatMap(({ module, idLine }) => (module ? [{ module, idLine }] : []));
  return [...groupBy(docs, ({ module }) => module.id)].map(([id, twins]) => {
    const kept = twins.find(({ module }) => module.docPath === `${PATHS.modules}/${id}.md`) ?? twins[0];
    for (const { module, idLine } of twins.filter((twin) => twin !== kept)) {
      const message = `The id "${id}" is taken by ${kept.module.docPath}.`;
      const fix = "Give this doc another id, or merge the two.";
      problems.push({
        level: "error",
        code: "duplicate-module",
        message,
        path: module.docPath,
        line: idLine,
        module: id,
        fix,
      });
    }
    return kept.module;
  });
}

function modulesNamedIn(text: string, modules: ModuleDoc[]): string[] {
  const lower = text.toLowerCase();
  const isWordCharacter = (at: number): boolean => /[\w-]/.test(lower.charAt(at));
  const names = (name: string): boolean => {
    for (let at = lower.indexOf(name); at >= 0; at = lower.indexOf(name, at + 1)) {
      if (!isWordCharacter(at - 1) && !isWordCharacter(at + name.length)) return true;
    }
    return false;
  };
  // A path counts only where it cannot be a plain word.
  const spellings = (module: ModuleDoc): string[] => [
    module.id,
    module.name,
    ...module.paths.filter((path) => path.includes("/")),
  ];
  return modules
    .filter((module) => spellings(module).some((name) => name && names(name.toLowerCase())))
    .map(({ id }) => id);
}

function linkDecisions(files: ParsedFile[], modules: ModuleDoc[], spell: (id: string) => string): Decision[] {
  const all = files.flatMap((file) => file.decisions ?? []);
  const successors = new Map(
    all
      .filter(({ status }) => !NEVER_IN_FORCE.test(status))
      .flatMap(({ id, supersedes }) => supersedes.map((old) => [old, id])),
  );
  const linked = all.map((decision) => {
    const supersededBy = successors.get(decision.id);
    const named =
      decision.path === PATHS.decisionLog
        ? modulesNamedIn(`${decision.title}\n${decision.text}`, modules)
        : decision.modules;
    return { ...decision, modules: unique(named.map(spell)), supersededBy, active: decision.active && !supersededBy };
  });
  return sortedBy(linked, ({ date }) => date ?? "");
}

/** Joins parsed files, given in path order, into the model. */
export function assemble(files: ParsedFile[]): Context {
  const problems = files.flatMap(({ problem }) => problem ?? []);
  const docs = sortedBy(distinctModules(files, problems), ({ id }) => id);
  const ids = new Map([
    ...docs.map(({ id }) => [id.toLowerCase(), id] as const),
    ...docs.map(({ id }) => [id, id] as const),
  ]);
  const spell = (id: string): string => ids.get(id) ?? ids.get(id.toLowerCase()) ?? id;
  const facts = files.find((file) => file.facts)?.facts;
  const project: Partial<Context> = {};
  for (const file of files) Object.assign(project, file.project);
  const mapRows = (project.mapRows ?? []).map((row) => ({ ...row, module: spell(row.module) }));
  const mapPurposes = new Map(mapRows.map((row) => [row.module, row.purpose]));
  const modules = docs.map((doc) => {
    const purpose = doc.purpose || (mapPurposes.get(doc.id) ?? "");
    // Copying a cached doc would decode all of it.
    if (purpose === doc.purpose && doc.relations.every(({ target }) => spell(target) === target)) return doc;
    return {
      ...doc,
      purpose,
      relations: doc.relations.map((relation) => ({ ...relation, target: spell(relation.target) })),
    };
  });
  return {
    oneLiner: "",
    // Copying them would decode them.
    get constraints() {
      return facts?.constraints ?? [];
    },
    get traps() {
      return facts?.traps ?? [];
    },
    requiredCommands: [],
    ...project,
    mapRows,
    routeRows: (project.routeRows ?? []).map((row) => ({ ...row, modules: row.modules.map(spell) })),
    modules,
    decisions: linkDecisions(files, modules, spell),
    problems,
    badEncodings: files.flatMap(({ badEncoding }) => badEncoding ?? []),
  };
}
