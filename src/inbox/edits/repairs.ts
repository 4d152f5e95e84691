import { mapList, removeField, setField, type Source } from "../../context/edit/front-matter.js";
import { replaceItem, replaceLines } from "../../context/edit/markdown.js";
import { PATHS, trustOf } from "../../context/layout.js";
import { requireModule } from "../../context/lookup.js";
import { givenScope, scopeOf } from "../../context/scope.js";
import { statementsOf, type Statement, statementsCalled, withLeadIn } from "../../context/statements.js";
import { parseDocument, partsNamed } from "../../context/syntax/document.js";
import { codeSpan, escapeBlock, tableCell } from "../../context/syntax/escape.js";
import { endLine, startLine } from "../../context/syntax/markdown.js";
import { keyOf } from "../../context/syntax/yaml.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { holderOf, buildOwnership } from "../../graph/ownership.js";
import { CmapError } from "../../platform/errors.js";
import { normalisePath } from "../../platform/paths.js";
import { redact } from "../../platform/redact.js";
import { clip } from "../../platform/text.js";
import type { ChangeOf, ProposedRelation } from "../change.js";
import { contextAround, type Target } from "../kinds/kind.js";
import { pathsKey, requirePaths } from "./additions.js";
import { editDoc, noLongerFits, replaceWhole } from "./doc.js";
import { removeFact, rewriteFact } from "./facts.js";

/** Passes the lines `from` to `to` through `change`; undefined removes a line. */
function mapLines(text: string, from: number, to: number, change: (line: string) => string | undefined): string {
  const lines = text.split("\n").slice(from - 1, to);
  return replaceLines(
    text,
    from,
    to,
    lines.flatMap((line) => change(line) ?? []),
  );
}

/** Changes a module's path where it is a fact, and where "Code Paths" and MAP.md repeat it. */
export async function repairPath(at: Target, change: ChangeOf<"replace-path" | "remove-path">): Promise<void> {
  const [{ draft }, context] = [at, await contextAround(at, change.module)];
  const doc = requireModule(context, change.module);
  const { path } = change;
  const next = change.kind === "replace-path" ? change.replacement : undefined;
  if (!doc.paths.includes(path)) {
    if (next === undefined || doc.paths.includes(next)) return;
    throw noLongerFits(`The paths are now ${doc.paths.join(", ")}, without "${path}".`, { path: doc.docPath });
  }
  if (next !== undefined) requirePaths(draft.root, [next]);
  const kept = next !== undefined && doc.paths.includes(next) ? undefined : next;
  const rename = (line: string): string => replaceWhole(line, path, next ?? path, { within: "\\w/.-" });
  const inList = (source: Source): string =>
    mapList(source, pathsKey(source), (item) => (normalisePath(item) === path ? kept : item));
  const inBody = ({ text, path: file }: Source): string => {
    const [part] = partsNamed(parseDocument(text, file), "Code Paths");
    const isOnlyThis = (line: string): boolean => normalisePath(line.replace(/^\s*[-*+]\s|`/g, "")) === path;
    const edit = (line: string): string | undefined => (!kept && isOnlyThis(line) ? undefined : rename(line));
    return part ? mapLines(text, startLine(part.heading) + 1, endLine(part.nodes.at(-1) ?? part.heading), edit) : text;
  };
  editDoc(draft, doc.docPath, inList, inBody);
  const row = context.mapRows.find(({ module }) => module === doc.id);
  const span = codeSpan(path);
  const inRow = (line: string): string =>
    kept
      ? line.replace(span, () => codeSpan(kept))
      : line.replace(`${span}, `, "").replace(`, ${span}`, "").replace(span, "");
  if (row) editDoc(draft, PATHS.map, ({ text }) => mapLines(text, row.line, row.line, inRow));
}

/** Removes a key that an edit has left with nothing in it, and then its parents likewise. */
function withoutEmpty(source: Source, keys: string[]): string {
  const parents = keys
    .slice(0, -1)
    .reduce((map, key) => map.map(keyOf(key)), parseDocument(source.text, source.path).front);
  const field = parents.fields.get(keyOf(keys.at(-1) ?? ""));
  const size =
    field?.kind === "map" ? field.entries.size : field?.kind === "list" ? field.items.length : field?.text.length;
  if (size !== 0) return source.text;
  const text = removeField(source, keys);
  return keys.length > 1 ? withoutEmpty({ ...source, text }, keys.slice(0, -1)) : text;
}

export function removeRelation(draft: CanonicalDraft, docPath: string, { type, target }: ProposedRelation): void {
  editDoc(
    draft,
    docPath,
    (source) =>
      mapList(source, ["relations", type], (id) => (id.toLowerCase() === target.toLowerCase() ? undefined : id)),
    (source) => withoutEmpty(source, ["relations", type]),
    (source) => removeField(source, ["relation_explanations", type, target]),
    (source) => withoutEmpty(source, ["relation_explanations", type]),
  );
}

/** A decision is kept when it is withdrawn, and leaves briefs. */
function repairDecision(source: Source, { line, endLine: last }: Statement, text: string | undefined): string {
  const hasHeading = /^#/.test(source.text.split("\n")[line - 1] ?? "");
  if (text === undefined && source.path !== PATHS.decisionLog) return setField(source, ["status"], "deprecated");
  if (!hasHeading) throw noLongerFits("The decision does not start with a # heading.", { path: source.path, line });
  if (text === undefined) return replaceLines(source.text, line + 1, line, ["", "Status: deprecated"]);
  return replaceLines(source.text, line + 1, last, ["", escapeBlock(text)]);
}

/** Only the command changes: the words beside it, or the rest of its table row, stay. */
function replaceCommand({ text, path }: Source, old: Statement, command: string): string {
  const inTable = !/^\s*([-*+]|\d+[.)])\s/.test(text.split("\n")[old.line - 1] ?? "");
  const written = (words: string): string => (inTable ? tableCell(words) : words);
  const edited = mapLines(text, old.line, old.line, (line) => {
    const spans = [...line.matchAll(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g)];
    const span = spans.find((match) => match[2]?.trim() === written(old.text))?.[0];
    return line.replace(span ?? written(old.text), () => written(codeSpan(command)));
  });
  if (edited !== text && !command.includes("\n")) return edited;
  throw noLongerFits("A verify command and its replacement must each be on one line.", { path, line: old.line });
}

export async function repairFact(at: Target, change: ChangeOf<"replace-fact" | "remove-fact">): Promise<void> {
  const [{ draft }, context] = [at, await contextAround(at, change.module)];
  const module = change.module && requireModule(context, change.module).id;
  const text = change.kind === "replace-fact" ? change.text : undefined;
  const here = statementsOf(context).filter(({ kind, modules }) => kind === "decision" || modules[0] === module);
  const [old] = statementsCalled(here, change.fact);
  // A fact to forget that is not found may live on in other words, so that is never counted as done.
  if (!old && here.some((one) => one.text === text)) return;
  if (!old) {
    const path = module ? requireModule(context, module).docPath : undefined;
    throw noLongerFits(`"${clip(change.was ?? change.fact, 200)}" has been reworded or removed since.`, { path });
  }
  const scope = change.kind === "replace-fact" ? givenScope(change) : {};
  if (old.text === text && Object.keys(scope).length === 0) return;
  const { kind } = old;
  if (kind === "decision") return editDoc(draft, old.path, (source) => repairDecision(source, old, text));
  if (kind === "verify")
    return editDoc(draft, old.path, (source) =>
      text === undefined ? replaceItem(source.text, old) : replaceCommand(source, old, text),
    );
  if (text === undefined) {
    refuseLeadIn(old, here);
    return removeFact(at, old);
  }
  const home = scope.appliesTo && (holderOf(buildOwnership(context.modules), scope.appliesTo) ?? module);
  rewriteFact(
    at,
    { ...old, kind, module },
    { ...scopeOf(old), ...scope, text: withLeadIn(old, change.fact, text), module: home ?? module },
  );
}

/** Without "Never:" above them, its items would say the opposite. */
function refuseLeadIn({ id, text, path, line }: Statement, all: Statement[]): void {
  const led = all.filter((one) => one.leadInParagraph?.id === id && one.path === path).map((one) => one.id);
  if (led.length > 0)
    throw noLongerFits(`"${clip(text, 80)}" is part of the facts below it: ${led.join(", ")}.`, { path, line });
}

export function replaceText(draft: CanonicalDraft, { doc, line, lineText, from, to }: ChangeOf<"replace-text">): void {
  if (trustOf(doc) !== "canonical" || !doc.endsWith(".md")) {
    const [message, fix] = ["A candidate can change only the docs of .context/.", "Reject the candidate."];
    throw new CmapError({ code: "protected-file", message, path: doc, fix, exitCode: 1 });
  }
  editDoc(draft, doc, ({ text }) => {
    const lines = text.split("\n");
    const isSought = (one = ""): boolean => one === lineText || redact(one) === lineText;
    const movedTo = lineText === undefined || isSought(lines[line - 1]) ? -1 : lines.findIndex(isSought);
    const at = movedTo < 0 ? line - 1 : movedTo;
    const now = lines[at] ?? "";
    const edited = replaceWhole(now, from, to);
    if (edited !== now) return replaceLines(text, at + 1, at + 1, [edited]);
    if (lineText !== undefined && lines.includes(replaceWhole(lineText, from, to))) return text;
    throw noLongerFits(`The line held "${from}", and now says "${clip(now, 200)}".`, { path: doc, line });
  });
}
