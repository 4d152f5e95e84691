import path from "node:path";
import { yamlScalar } from "../context/edit/front-matter.js";
import { draftMapRow } from "../context/edit/new-module.js";
import { CONTEXT, PATHS } from "../context/layout.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import { withCanonicalRight, type CanonicalDraft } from "../context/writer/canonical.js";
import type { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { packageFile } from "../platform/build-info.js";
import { checkoutsIn } from "../platform/checkouts.js";
import { listTree } from "../platform/files.js";
import { isWorkTreeTop } from "../platform/git-folder.js";
import { someOf } from "../platform/lists.js";
import { checkScripts, packageManager, readManifest, scriptCommand } from "../platform/manifest.js";
import { hasContext, type Project } from "../platform/project.js";
import { memoryLeftOut } from "../platform/sparse.js";
import { fillTemplate } from "../platform/templates.js";
import { writeGraph } from "../verify/graph-files.js";

/** Where to set cmap up: the project that is already around the current folder, or else, or with `here`, that folder itself. */
export function projectToSetUp(project: Project, { here = false } = {}): Project {
  return hasContext(project.root) && !here ? project : { root: project.cwd, cwd: project.cwd };
}

function statedBy(root: string): Record<string, string> {
  const manifest = readManifest(root);
  const manager = packageManager(root);
  const rows = checkScripts(manifest).map(
    (script) => `| ${script} | ${codeSpan(scriptCommand(manager, script))} | exit 0 | before a commit |\n`,
  );
  return {
    name: yamlScalar(manifest.name ?? path.basename(root)),
    description: manifest.description
      ? escapeBlock(manifest.description)
      : "<!-- What this project is for, in one sentence. -->",
    commands: rows.join(""),
  };
}

async function addMissingFiles(draft: CanonicalDraft): Promise<string[]> {
  const leftOut = memoryLeftOut(draft.root);
  if (leftOut) throw leftOut;
  const values = statedBy(draft.root);
  const kept: string[] = [];
  for (const template of listTree(packageFile("templates"), "context")) {
    // npm leaves a file called .gitignore out of a package.
    const target = template.replace(/^context/, CONTEXT).replace(/\/git(\w+)$/, "/.git$1");
    if (draft.exists(target)) kept.push(target);
    else draft.write(target, fillTemplate(template, values));
  }
  if (!kept.includes(PATHS.map)) {
    for (const module of (await draft.store()).context.modules) draftMapRow(draft, module, module.docPath);
  }
  if (draft.list(PATHS.graph).length === 0) writeGraph(draft, (await draft.store()).context);
  return kept;
}

/** Adds whichever files of the skeleton are missing, and gives the others. It changes no file, so it needs no review. */
export function draftSkeleton(draft: Draft): Promise<string[]> {
  return withCanonicalRight(draft, addMissingFiles);
}

/** Creates `.context/` from what the project already states. Every file that exists is kept. */
export async function init({ root }: Project, options: WriteOptions = {}): Promise<Receipt & { kept: string[] }> {
  return transact(root, options, async (draft) => ({ kept: await draftSkeleton(draft) }));
}

/** To be asked before `root` gets a memory. */
export function setUpWarnings({ root }: Project): string[] {
  const checkouts = checkoutsIn(root).filter((name) => isWorkTreeTop(path.join(root, name)));
  const message = `With a memory of its own, this folder answers for ${someOf(checkouts)} only through links: cmap link add NAME PATH`;
  return checkouts.length > 0 ? [message] : [];
}
