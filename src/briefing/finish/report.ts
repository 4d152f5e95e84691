import type { Context, ModuleDoc } from "../../context/model.js";
import { requireContext } from "../../context/read.js";
import { dependentsOf } from "../../graph/edges.js";
import { buildOwnership } from "../../graph/ownership.js";
import { pendingAround } from "../../inbox/files.js";
import { isMemoryFile } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import { uniqueCommands } from "../../platform/commands.js";
import { docWarnings } from "../../platform/errors.js";
import { changedFiles, forkPoint, gitPaths } from "../../platform/git.js";
import { groupBy, unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";

export interface FinishOptions {
  /** By default, the files that git sees as changed. */
  changed?: string[];
  /** Adds what was committed since the branch left this ref. */
  base?: string;
}

export interface TouchedModule {
  id: string;
  /** The memory that it is in, where that is another. */
  origin?: string;
  docPath: string;
  files: string[];
  /** All its constraints and traps, whatever files they apply to. */
  facts: { id: string; kind: "constraint" | "trap"; text: string }[];
  verifyCommands: string[];
  /** The modules that a change to it can break, by the relations in the docs. */
  dependents: string[];
}

export interface FinishReport {
  changedFiles: string[];
  /** False where git could not say, and no files were named. */
  changesKnown: boolean;
  modules: TouchedModule[];
  /** Changed files that no module owns. */
  unowned: string[];
  /** The touched modules' reviewed commands, each once. */
  verifyCommands: string[];
  /** VERIFY.md's, for the whole project. */
  requiredCommands: string[];
  pendingCandidates: number;
  warnings: string[];
}

function filesOf(project: Project, { changed, base }: FinishOptions): string[] | undefined {
  const { root } = project;
  const files = changed?.map((file) => projectPath(project, file)) ?? changedFiles(root);
  const range = base && `${forkPoint(root, base)}..HEAD`;
  const committed = range ? gitPaths(root, ["diff", "--name-only", "-z", "--no-renames", "--relative", range]) : [];
  return files && unique([...files, ...(committed ?? [])]).sort();
}

function touched(context: Context, doc: ModuleDoc, files: string[]): TouchedModule {
  return {
    id: doc.id,
    origin: doc.origin,
    docPath: doc.docPath,
    files,
    facts: [...doc.constraints, ...doc.traps].map(({ id, kind, text }) => ({ id, kind, text })),
    verifyCommands: doc.verifyCommands.map(({ command }) => command),
    dependents: dependentsOf(context, doc.id).sort(),
  };
}

/** What a change touched, and the docs and checks that it calls for. Runs nothing and writes nothing. */
export async function finishReport(project: Project, options: FinishOptions = {}): Promise<FinishReport> {
  requireContext(project.root);
  const all = filesOf(project, options);
  const { context } = await readJoined(project.root, { files: all });
  const files = all?.filter((file) => !isMemoryFile(context.others, file));
  const required = context.requiredCommands.filter(
    ({ within }) => !within || files?.some((file) => isWithin(file, within)),
  );
  const ownership = buildOwnership(context.modules);
  const claims = (files ?? []).flatMap((file) => ownership.ownersOf(file).map((id) => ({ id, file })));
  const byModule = groupBy(claims, ({ id }) => id);
  const modules = context.modules.flatMap((doc) => {
    const owned = byModule.get(doc.id)?.map(({ file }) => file);
    return owned ? [touched(context, doc, owned)] : [];
  });
  const noGit = files ? [] : ["Without git, cmap cannot tell which files changed. Name them with --changed."];
  return {
    changedFiles: files ?? [],
    changesKnown: files !== undefined,
    modules,
    unowned: (files ?? []).filter((file) => !ownership.ownerOf(file)),
    verifyCommands: uniqueCommands(modules.flatMap(({ verifyCommands }) => verifyCommands)),
    requiredCommands: uniqueCommands(required.map(({ command }) => command)),
    pendingCandidates: pendingAround(project.root, context.others).length,
    warnings: [...noGit, ...docWarnings(context)],
  };
}
