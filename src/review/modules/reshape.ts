// `cmap module`: each of these is a person's act, is refused if `verify` would find a new error, and can be undone.
import { setField, type Source } from "../../context/edit/front-matter.js";
import { replaceLines } from "../../context/edit/markdown.js";
import { checkModuleName, nameTaken } from "../../context/edit/new-module.js";
import { PATHS } from "../../context/layout.js";
import { findModule, requireModule } from "../../context/lookup.js";
import type { Context, ModuleDoc } from "../../context/model.js";
import { requireContext } from "../../context/read.js";
import { parseDocument } from "../../context/syntax/document.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import type { WriteOptions } from "../../context/writer/transact.js";
import { editDoc, replaceWhole } from "../../inbox/edits/doc.js";
import { relationsLeftTo } from "../../memories/incoming.js";
import { badUsage, CmapError } from "../../platform/errors.js";
import type { Project } from "../../platform/project.js";
import { newErrors, refuseErrors } from "../checks.js";
import { reviewedChange, type Recorded } from "../reviewed-change.js";
import { mergeDoc } from "./merge-doc.js";
import { repointRecords } from "./records.js";
import { repointDocs, type Successor } from "./references.js";

export type Reshaping = Recorded & { summary: string; warnings: string[] };

async function reshape(
  { root }: Project,
  id: string,
  options: WriteOptions & { action: string },
  plan: (draft: CanonicalDraft, context: Context, old: ModuleDoc) => { summary: string; to?: Successor },
): Promise<Reshaping> {
  requireContext(root);
  const warnings = await relationsLeftTo(root, id);
  return reviewedChange(root, options, async (draft) => {
    const { context } = await draft.store();
    // A doc that cannot be read may name the module.
    const [problem] = context.problems;
    if (problem) throw new CmapError({ ...problem, exitCode: 1 });
    const old = requireModule(context, id);
    const { summary, to } = plan(draft, context, old);
    repointDocs(draft, context, old, to);
    repointRecords(draft, old.id, to);
    refuseErrors(await newErrors(draft, (error) => (to ? error.replace(to.docPath, old.docPath) : error)));
    return { summary, warnings };
  });
}

function retitle({ text, path }: Source, old: ModuleDoc, id: string): string {
  const { front } = parseDocument(text, path);
  const title = old.sections.find(({ depth, heading }) => depth === 1 && heading)?.line;
  const line = (title && text.split("\n")[title - 1]) || "";
  const titled = title ? replaceLines(text, title, title, [replaceWhole(line, old.id, id, { within: "\\w-" })]) : text;
  const keys = ["id", "module", "name"].filter((key) => front.label(key) === old.id);
  return keys.reduce((edited, key) => setField({ path, text: edited }, [key], id), titled);
}

export async function renameModule(
  project: Project,
  id: string,
  name: string,
  { dryRun }: WriteOptions = {},
): Promise<Reshaping> {
  const newId = name.normalize("NFC");
  checkModuleName(newId);
  return reshape(project, id, { dryRun, action: "module-rename" }, (draft, context, old) => {
    const docPath = `${PATHS.modules}/${newId}.md`;
    if (findModule(context, newId) === old)
      throw nameTaken(old.id, undefined, "Pick a name that differs in more than letter case.");
    if (findModule(context, newId) || (docPath !== old.docPath && draft.exists(docPath))) {
      throw nameTaken(newId, undefined, `Pick another name, or run: cmap module merge ${old.id} ${newId}`);
    }
    draft.move(old.docPath, docPath);
    editDoc(draft, docPath, (source) => retitle(source, old, newId));
    return { summary: `Renamed ${old.id} to ${newId}.`, to: { id: newId, docPath, existed: false } };
  });
}

export async function mergeModule(
  project: Project,
  id: string,
  intoId: string,
  { dryRun }: WriteOptions = {},
): Promise<Reshaping> {
  return reshape(project, id, { dryRun, action: "module-merge" }, (draft, context, old) => {
    const into = requireModule(context, intoId);
    if (into === old) throw badUsage("A module cannot be merged into itself.", "Name two modules.");
    mergeDoc(draft, old, into);
    draft.remove(old.docPath);
    return { summary: `Merged ${old.id} into ${into.id}.`, to: { id: into.id, docPath: into.docPath, existed: true } };
  });
}

export async function removeModule(project: Project, id: string, { dryRun }: WriteOptions = {}): Promise<Reshaping> {
  return reshape(project, id, { dryRun, action: "module-remove" }, (draft, _, old) => {
    draft.remove(old.docPath);
    return { summary: `Removed ${old.id}.` };
  });
}
