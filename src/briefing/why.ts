import { decisionsOn, projectDecisions, requireModule } from "../context/lookup.js";
import {
  FORBIDDEN_RELATION,
  type Context,
  type Decision,
  type Fact,
  type Foreign,
  type ModuleDoc,
  type VerifyCommand,
} from "../context/model.js";
import { isScoped } from "../context/scope.js";
import type { Doubt } from "../drift/model.js";
import { precedentsAcross } from "../evidence/checkouts/precedents.js";
import type { Precedent } from "../evidence/precedents/rank.js";
import { dependentsOf } from "../graph/edges.js";
import { readJoined } from "../memories/read.js";
import { docWarnings } from "../platform/errors.js";
import { statOf } from "../platform/files.js";
import { unique } from "../platform/order.js";
import { isWithin } from "../platform/paths.js";
import { projectPath, type Project } from "../platform/project.js";
import { redactData } from "../platform/redact.js";
import { leftOutOf } from "../platform/sparse.js";
import { fit } from "./budget.js";
import { filesAtHand } from "./facts/at-hand.js";
import type { FactIndex } from "./facts/fact-index.js";
import { focusOnFiles } from "./facts/focus.js";
import type { FileAtHand } from "./facts/match-places.js";
import type { ListedFact } from "./facts/model.js";
import { factIndexOf, recall } from "./facts/recall.js";
import type { Relevance, Selected } from "./facts/select.js";
import { selectWaiting } from "./facts/waiting.js";
import { ownerLines, whyBlocks } from "./why-text.js";

/** A fact, with whether it holds for one of the files that were asked about. */
type Judged<T> = T & { applies: boolean };

/** The reviewed facts of a module, or of the whole project. */
export interface Memory {
  constraints: Judged<Fact>[];
  traps: Judged<Fact>[];
  decisions: Judged<Decision>[];
  verifyCommands: VerifyCommand[];
}

export interface ModuleMemory extends Memory {
  id: string;
  /** The memory that it is in, where that is another. */
  origin?: string;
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
  /** More than one where their paths tie, or where a nested memory and this one each have an owner. */
  owners: string[];
}

export type ChosenFact = ListedFact & { relevance: Relevance; files: string[] };

export interface Why {
  files: FileOwner[];
  /** Each owner once. */
  modules: ModuleMemory[];
  project: Memory;
  /** What bears on the files, from any module, best first. */
  facts: ChosenFact[];
  /** Candidates on the files. Nobody has reviewed them. */
  waiting: ChosenFact[];
  /** Up to three commits that bear on the files, best first. Nobody has reviewed these either. */
  precedents: Precedent[];
  text: string;
  /** Those of these facts that the code has broken or changed. */
  doubts: Doubt[];
  warnings: string[];
}

const chosen = ({ fact, relevance, files }: Selected): ChosenFact => ({ ...fact, relevance, files });

/** A path may be pasted from a stack trace or a search, with its line. */
function pathAsked(project: Project, typed: string): string {
  const path = projectPath(project, typed);
  return statOf(`${project.root}/${path}`) ? path : projectPath(project, typed.replace(/(:\d+(-\d+)?){1,2}:?$/, ""));
}

/** The scopes below the folders among `paths`. */
function scopesBelow(root: string, index: FactIndex, paths: string[]): FileAtHand[] {
  const folders = paths.filter((path) => statOf(`${root}/${path}`)?.isDirectory());
  const scopes = folders.length > 0 ? [...index.table("paths").keys()] : [];
  return scopes.flatMap((path) => (folders.some((folder) => isWithin(path, folder)) ? { path, owners: [] } : []));
}

/** The owner of each file or folder, with what must not be forgotten about it. A file need not exist yet. */
export async function why(project: Project, paths: string[], { budget }: { budget?: number } = {}): Promise<Why> {
  const { root } = project;
  const asked = unique(paths.map((path) => pathAsked(project, path)));
  const store = await readJoined(root, { files: asked });
  const { context } = store;
  const atHand = await filesAtHand(
    context,
    asked.map((path) => ({ path })),
    root,
  );
  const files = atHand.map(({ path, owners }) => ({
    path,
    exists: !!statOf(`${root}/${path}`) || leftOutOf(root).has(path),
    owner: owners[0] ?? null,
    owners,
  }));
  const ids = unique(files.flatMap(({ owners }) => owners));
  const index = await factIndexOf(root, store);
  const focus = { ...focusOnFiles(context, atHand), files: [...atHand, ...scopesBelow(root, index, asked)] };
  const [recalled, waiting] = [await recall(project, context, index, focus), await selectWaiting(root, context, focus)];

  const selected = new Set(recalled.facts.map(({ fact }) => `${fact.path} ${fact.line}`));
  const isHere = ({ within = "." }: Foreign): boolean => asked.some((path) => isWithin(path, within));
  const judged = <T extends Fact | Decision>(all: T[]): Judged<T>[] =>
    all.filter(isHere).map((one) => ({ ...one, applies: !isScoped(one) || selected.has(`${one.path} ${one.line}`) }));
  const memoryOf = (doc: Context | ModuleDoc, decisions: Decision[], verifyCommands: VerifyCommand[]): Memory => ({
    constraints: judged(doc.constraints),
    traps: judged(doc.traps),
    decisions: judged(decisions),
    verifyCommands,
  });
  const modules = ids.map((id): ModuleMemory => {
    const doc = requireModule(context, id);
    const mustNotDependOn = doc.relations.filter(({ type }) => type === FORBIDDEN_RELATION).map(({ target }) => target);
    const memory = memoryOf(doc, decisionsOn(context, [id]), doc.verifyCommands);
    return {
      id,
      origin: doc.origin,
      docPath: doc.docPath,
      purpose: doc.purpose,
      ...memory,
      mustNotDependOn,
      dependents: dependentsOf(context, id),
    };
  });
  const history = await precedentsAcross(root, { files: files.map(({ path }) => ({ path, score: 1 })) });
  const blocks = whyBlocks({ context, index, modules: ids, recalled, waiting, history });
  const { text } = fit(ownerLines(files), blocks, budget);
  return {
    ...redactData({
      files,
      modules,
      project: memoryOf(context, projectDecisions(context), context.requiredCommands.filter(isHere)),
      facts: recalled.facts.map(chosen),
      waiting: waiting.map(chosen),
      doubts: recalled.doubts,
      warnings: docWarnings(context),
    }),
    precedents: history.precedents,
    text,
  };
}
