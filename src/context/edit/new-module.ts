import { CmapError } from "../../platform/errors.js";
import { redact } from "../../platform/redact.js";
import { fillTemplate } from "../../platform/templates.js";
import { clip } from "../../platform/text.js";
import { PATHS } from "../layout.js";
import { codeSpan, escapeBlock } from "../syntax/escape.js";
import type { CanonicalDraft } from "../writer/canonical.js";
import { addToList, setField, yamlScalar } from "./front-matter.js";
import { addTableRow } from "./markdown.js";

export interface NewModule {
  id: string;
  paths?: string[];
  aliases?: string[];
  purpose?: string;
  /** Written to the front matter. Every module routes, whatever it says. */
  confidence?: string;
}

const PATHS_IN_ROW = 3;

export function checkModuleName(given: string): void {
  // The name becomes a file's.
  const id = redact(given);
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
  draft: CanonicalDraft,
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
export function draftModule(draft: CanonicalDraft, given: NewModule, { row = true } = {}): string {
  const module = draft.mask(given);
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

export function nameTaken(id: string, path?: string, fix = "Edit its doc, or pick another name."): CmapError {
  return new CmapError({
    code: "module-exists",
    message: `There is already a module "${id}".`,
    path,
    fix,
    exitCode: 1,
  });
}
