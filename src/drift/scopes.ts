import { PATHS } from "../context/layout.js";
import type { Context, Decision, ModuleDoc, VerifyCommand, Fact } from "../context/model.js";

export interface Statement extends Partial<Pick<Fact, "appliesTo" | "symbols" | "formerId" | "leadInParagraph">> {
  id: string;
  kind: "constraint" | "trap" | "decision" | "verify" | "prose";
  text: string;
  line: number;
  endLine: number;
}

/** What one review record covers. A decision has its own, so that two branches never write one file. */
export interface Scope {
  record: string;
  /** The doc. */
  path: string;
  /** Set for a module's doc. */
  module?: ModuleDoc;
  /** The modules it bears on; none for the whole project. */
  modules: string[];
  /** The narrowest first. Text outside them is not watched. */
  statements: Statement[];
}

const command = ({ id, command: text, line, endLine }: VerifyCommand): Statement => ({
  id,
  kind: "verify",
  text,
  line,
  endLine,
});

/** Prose and commands only need what they name to exist. */
export function isAboutBehaviour({ kind }: Pick<Statement, "kind">): boolean {
  return kind !== "prose" && kind !== "verify";
}

export function sectionId(heading: string): string {
  return `section:${heading.toLowerCase()}`;
}

const moduleRecord = (id: string): string => `${PATHS.reviews}/${id}.json`;
const projectRecord = (name: string): string => `${PATHS.reviews}/project/${name}.json`;

export function moduleScope(module: ModuleDoc): Scope {
  const prose = module.sections.map(({ heading, line, endLine }): Statement => ({
    id: sectionId(heading),
    kind: "prose",
    text: "",
    line,
    endLine,
  }));
  return {
    record: moduleRecord(module.id),
    path: module.docPath,
    module,
    modules: [module.id],
    statements: [...module.constraints, ...module.traps, ...module.verifyCommands.map(command), ...prose],
  };
}

function decisionScope({ id, title, path, line, endLine, modules, appliesTo, symbols }: Decision): Scope {
  const statement: Statement = { id, kind: "decision", text: title, line, endLine, appliesTo, symbols };
  return { record: `${PATHS.reviews}/decisions/${id}.json`, path, modules, statements: [statement] };
}

function projectScope(name: string, path: string, statements: Statement[]): Scope[] {
  return statements.length > 0 ? [{ record: projectRecord(name), path, modules: [], statements }] : [];
}

export function scopesOf(context: Context): Scope[] {
  return [
    ...context.modules.map(moduleScope),
    ...context.decisions.filter(({ active }) => active).map(decisionScope),
    ...projectScope("brief", PATHS.brief, [...context.constraints, ...context.traps]),
    ...projectScope("verify", PATHS.verify, context.requiredCommands.map(command)),
  ];
}

/** The record of each scope that there could be. Unlike {@link scopesOf}, it decodes no doc. */
export function recordsOf(context: Context): Pick<Scope, "record" | "modules">[] {
  return [
    ...context.modules.map(({ id }) => ({ record: moduleRecord(id), modules: [id] })),
    ...context.decisions.filter(({ active }) => active).map(decisionScope),
    ...["brief", "verify"].map((name) => ({ record: projectRecord(name), modules: [] })),
  ];
}
