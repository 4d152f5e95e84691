import path from "node:path";
import { addToList, setField, type Source } from "../../context/edit/front-matter.js";
import { addTableRow, appendItems, setSection } from "../../context/edit/markdown.js";
import { HEADINGS } from "../../context/headings.js";
import { PATHS } from "../../context/layout.js";
import type { ModuleDoc, Relation } from "../../context/model.js";
import { parseDocument, textUnder } from "../../context/syntax/document.js";
import { codeSpan, escapeBlock } from "../../context/syntax/escape.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { isGlob } from "../../graph/ownership.js";
import { CmapError } from "../../platform/errors.js";
import { resolveInside, statOf } from "../../platform/files.js";
import { groupBy } from "../../platform/order.js";
import { redact } from "../../platform/redact.js";
import { clip, oneLine } from "../../platform/text.js";
import { keywordText, type ChangeOf, type Kind } from "../change.js";
import { docIfAny, docOf, type Target } from "../kinds/kind.js";
import { editDoc, noLongerFits } from "./doc.js";

type Batch<K extends Kind> = [ChangeOf<K>, ...ChangeOf<K>[]];

/** Refuses a path that leads out of the project, or to nothing. */
export function requirePaths(root: string, paths: string[]): void {
  for (const file of paths) {
    resolveInside(root, file);
    if (isGlob(file) || [file, file.normalize("NFD")].some((form) => statOf(path.join(root, form)))) continue;
    const fix = "Create it, or reject the candidate.";
    throw new CmapError({ code: "missing-path", message: `The path "${file}" does not exist.`, fix, exitCode: 1 });
  }
}

/** Where a doc lists its paths: `paths`, or `paths.include`. */
export function pathsKey({ text, path: file }: Source): string[] {
  return /(in|ex)clude\s*:/i.test(text) && parseDocument(text, file).front.isMap("paths")
    ? ["paths", "include"]
    : ["paths"];
}

export function addPaths(at: Target, ...changes: Batch<"path">): void {
  const [doc, paths] = [docOf(at, changes[0].module), changes.flatMap((change) => change.paths)];
  requirePaths(at.draft.root, paths);
  editDoc(at.draft, doc.docPath, (source) => addToList(source, pathsKey(source), paths));
}

export function addAliases(draft: CanonicalDraft, doc: ModuleDoc, changes: { aliases: string[] }[]): void {
  const aliases = changes.flatMap((change) => change.aliases);
  editDoc(draft, doc.docPath, (source) => addToList(source, ["aliases"], aliases));
}

export function setKeywords(draft: CanonicalDraft, doc: ModuleDoc, { keywords, activity }: ChangeOf<"keyword">): void {
  editDoc(
    draft,
    doc.docPath,
    (source) => setField(source, ["keywords"], { items: keywords.map(keywordText), flow: true }),
    (source) => (activity === undefined ? source.text : setField(source, ["activity"], activity)),
  );
}

export function addRelations(draft: CanonicalDraft, doc: ModuleDoc, relations: Omit<Relation, "line">[]): void {
  if (relations.some(({ target }) => target === doc.id)) throw noLongerFits(`"${doc.id}" cannot relate to itself.`);
  const lists = [...groupBy(relations, ({ type }) => type)].map(([type, ofType]) => {
    const targets = ofType.map(({ target }) => target);
    return (source: Source) => addToList(source, ["relations", type], targets);
  });
  const reasons = relations.flatMap((relation) =>
    (["why", "produces", "impact"] as const).flatMap((key) => {
      const [keys, words] = [["relation_explanations", relation.type, relation.target, key], relation[key]];
      return words ? [(source: Source) => setField(source, keys, words)] : [];
    }),
  );
  editDoc(draft, doc.docPath, ...lists, ...reasons);
}

/** Adds commands to a module's doc, or to VERIFY.md for the whole project. */
export function addVerifyCommands(at: Target, ...changes: Batch<"verify">): void {
  const [{ draft }, doc] = [at, docIfAny(at, changes[0].module)];
  if (doc) {
    const items = changes.map(({ command, purpose }) => codeSpan(command) + (purpose ? `: ${purpose}` : ""));
    return editDoc(draft, doc.docPath, (source) => appendItems(source, HEADINGS.verify, items));
  }
  for (const { command, purpose = "" } of changes) {
    const row = { Purpose: escapeBlock(purpose), Command: codeSpan(command), Expected: "exit 0", When: "" };
    // In order, so that two branches seldom add at one line.
    const sortBy = { column: "Command", value: command };
    editDoc(draft, PATHS.verify, (source) => addTableRow(source, "Required Commands", row, sortBy));
  }
}

export function addDescription(at: Target, change: ChangeOf<"description">): void {
  const { purpose, responsibilities, constraints, traps, notes } = change;
  const add = (headings: readonly string[], items: string[] = []) => {
    return (source: Source) => {
      const said = items.length > 0 ? oneLine(textUnder(parseDocument(source.text, source.path), ...headings)) : "";
      const unsaid = items.filter((item) => !`${said} `.includes(`- ${oneLine(item)} `));
      return unsaid.length > 0 ? appendItems(source, headings, unsaid) : source.text;
    };
  };
  editDoc(
    at.draft,
    docOf(at, change.module).docPath,
    (source) => (purpose ? setSection(source, "Purpose", escapeBlock(purpose)) : source.text),
    add(["Responsibilities"], responsibilities),
    add(HEADINGS.constraint, constraints),
    add(HEADINGS.trap, traps),
    add(["Notes"], notes),
  );
}

export function replaceSection(at: Target, { module, heading, text, was }: ChangeOf<"section">): void {
  editDoc(at.draft, docOf(at, module).docPath, (source) => {
    const now = textUnder(parseDocument(source.text, source.path), heading);
    if (oneLine(now) === oneLine(text)) return source.text;
    if (was === undefined || oneLine(redact(now)) === oneLine(redact(was)))
      return setSection(source, heading, escapeBlock(text));
    const message = `"${heading}" said "${clip(was, 200)}" when this was filed, and now says "${clip(now, 200)}".`;
    throw noLongerFits(message, { path: source.path });
  });
}
