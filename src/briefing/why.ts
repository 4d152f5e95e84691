import { decisionsOn, projectDecisions } from "../context/lookup.js";
import {
  FORBIDDEN_RELATION,
  type Context,
  type Decision,
  type Fact,
  type ModuleDoc,
  type VerifyCommand,
} from "../context/model.js";
import { readContext } from "../context/read.js";
import { doubts as findDoubts } from "../drift/doubts.js";
import type { Doubt } from "../drift/model.js";
import { dependentsOf } from "../graph/edges.js";
import { buildOwnership } from "../graph/ownership.js";
import { docWarnings } from "../platform/errors.js";
import { statOf } from "../platform/files.js";
import { unique } from "../platform/order.js";
import { projectPath, type Project } from "../platform/project.js";
import { redactData } from "../platform/redact.js";

/** The reviewed facts of a module, or of the whole project. */
export interface Memory {
  constraints: Fact[];
  traps: Fact[];
  decisions: Decision[];
  verifyCommands: VerifyCommand[];
}

export interface ModuleMemory extends Memory {
  id: string;
  docPath: string;
  purpose: string;
  mustNotDependOn: string[];
  dependents: string[];
}

export interface FileOwner {
  path: string;
  exists: boolean;
  /** Null if no module owns the file. */
  owner: string | null;
  /** More than one where their paths tie. */
  owners: string[];
}

export interface Why {
  files: FileOwner[];
  /** Each owner once. */
  modules: ModuleMemory[];
  project: Memory;
  /** Those of these facts that the code has broken or changed. */
  doubts: Doubt[];
  warnings: string[];
}

function memoryOf(
  context: Context,
  { id, docPath, purpose, constraints, traps, verifyCommands, relations }: ModuleDoc,
): ModuleMemory {
  const mustNotDependOn = relations.filter(({ type }) => type === FORBIDDEN_RELATION).map(({ target }) => target);
  const decisions = decisionsOn(context, [id]);
  return {
    id,
    docPath,
    purpose,
    constraints,
    traps,
    decisions,
    verifyCommands,
    mustNotDependOn,
    dependents: dependentsOf(context, id),
  };
}

/** The owner of each file, with what must not be forgotten about it. A file need not exist yet. */
export async function why(project: Project, paths: string[]): Promise<Why> {
  const context = await readContext(project.root);
  const ownership = buildOwnership(context.modules);
  const files = unique(paths.map((path) => projectPath(project, path))).map((path) => {
    const owners = ownership.ownersOf(path);
    return { path, exists: statOf(`${project.root}/${path}`) !== undefined, owner: owners[0] ?? null, owners };
  });
  const owners = unique(files.flatMap((file) => file.owners)).flatMap(
    (id) => context.modules.find((module) => module.id === id) ?? [],
  );
  const { constraints, traps, requiredCommands } = context;
  return redactData({
    files,
    modules: owners.map((module) => memoryOf(context, module)),
    project: { constraints, traps, decisions: projectDecisions(context), verifyCommands: requiredCommands },
    doubts: await findDoubts(project, { modules: owners.map(({ id }) => id) }),
    warnings: docWarnings(context),
  });
}
