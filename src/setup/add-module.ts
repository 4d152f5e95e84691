import { addToList, setField, yamlScalar } from "../context/edit/front-matter.js";
import { addTableRow } from "../context/edit/markdown.js";
import { PATHS } from "../context/layout.js";
import { findModule } from "../context/lookup.js";
import { requireContext } from "../context/read.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import type { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { isGlob } from "../graph/ownership.js";
import { CmapError } from "../platform/errors.js";
import { unique } from "../platform/order.js";
import { projectPath, type Project } from "../platform/project.js";
import { fillTemplate } from "../platform/templates.js";
import { clip, oneLine } from "../platform/text.js";
import { writeGraph } from "../verify/graph-files.js";

export interface NewModule {
  id: string;
  paths?: string[];
  aliases?: string[];
  purpose?: string;
  /** Written to the front matter. Every module routes, whatever it says. */
  confidence?: string;
}

const PATHS_IN_ROW = 3;

export function checkModuleName(id: string): void {
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,99}$/u.test(id)) return;
  const fix = "Use up to 100 letters, digits, - and _, such as auth or order-history.";
  throw new CmapError({
    code: "bad-module-name",
    message: `"${clip(id, 100)}" cannot name a module.`,
    fix,
    exitCode: 1,
  });
}

/** Adds a module's row to MAP.md, in id order. */
export function draftMapRow(
  draft: Draft,
  { id, paths = [], aliases = [], purpose = "" }: NewModule,
  docPath: string,
): void {
  const text = draft.read(PATHS.map) ?? fillTemplate("context/MAP.md");
  const more = paths.length > PATHS_IN_ROW ? [`+${paths.length - PATHS_IN_ROW}`] : [];
  const cells = {
    Module: id,
    Purpose: escapeBlock(clip(purpose.split("\n\n")[0] ?? "", 100)),
    Paths: [...paths.slice(0, PATHS_IN_ROW).map(codeSpan), ...more].join(", "),
    Doc: codeSpan(docPath),
    // The cell is read back split at commas.
    Aliases: escapeBlock(aliases.filter((alias) => !/[,，、]/.test(alias)).join(", ")),
  };
  draft.write(PATHS.map, addTableRow({ path: PATHS.map, text }, "Module Map", cells, { column: "Module", value: id }));
}

/** Writes a new module's doc and, unless `row` is false, its row in MAP.md. Gives the doc's path. */
export function draftModule(draft: Draft, module: NewModule, { row = true } = {}): string {
  checkModuleName(module.id);
  const path = `${PATHS.modules}/${module.id}.md`;
  if (draft.exists(path)) throw nameTaken(module.id, path);
  const purpose = module.purpose?.trim() ? `\n${escapeBlock(module.purpose.trim())}\n` : "";
  let text = fillTemplate("module.md", { id: yamlScalar(module.id), title: module.id, purpose });
  if (module.confidence) text = setField({ path, text }, ["confidence"], module.confidence);
  text = setField({ path, text }, ["paths"], { items: module.paths ?? [] });
  text = addToList({ path, text }, ["aliases"], module.aliases ?? []);
  draft.write(path, text);
  if (row) draftMapRow(draft, module, path);
  return path;
}

function nameTaken(id: string, path: string): CmapError {
  return new CmapError({
    code: "module-exists",
    message: `There is already a module "${id}".`,
    path,
    fix: "Edit its doc, or pick another name.",
    exitCode: 1,
  });
}

/** Creates a module: its doc, its row in MAP.md and its place in the graph. `missingPaths` do not exist yet. */
export async function addModule(
  project: Project,
  module: NewModule,
  options: WriteOptions = {},
): Promise<Receipt & { id: string; docPath: string; missingPaths: string[] }> {
  requireContext(project.root);
  const id = module.id.normalize("NFC");
  const paths = unique((module.paths ?? []).map((path) => projectPath(project, path)));
  const aliases = unique((module.aliases ?? []).map(oneLine).filter(Boolean));
  return transact(project.root, { ...options, canonical: true }, async (draft) => {
    const { context } = await draft.store();
    const twin = findModule(context, id);
    if (twin) throw nameTaken(twin.id, twin.docPath);
    const row = !context.mapRows.some((existing) => existing.module === id);
    const docPath = draftModule(draft, { confidence: "candidate", ...module, id, paths, aliases }, { row });
    writeGraph(draft, (await draft.store()).context);
    return { id, docPath, missingPaths: paths.filter((path) => !isGlob(path) && !draft.exists(path)) };
  });
}
