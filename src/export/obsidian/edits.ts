// What the edits to one note would change in the docs. An edit that fits no kind becomes a note, so none is lost.
import { diffLines } from "diff";
import { moduleNote } from "../../briefing/obsidian-link.js";
import { factKindOf, headingKey } from "../../context/headings.js";
import { findModule } from "../../context/lookup.js";
import { RELATION_TYPES, type Context, type Section, type Fact } from "../../context/model.js";
import { factsOf } from "../../context/parse/facts.js";
import { givenScope, scopeWords } from "../../context/scope.js";
import { parseDocument, sectionsOf, type Document } from "../../context/syntax/document.js";
import { escapeBlock } from "../../context/syntax/escape.js";
import type { Change } from "../../inbox/change.js";
import { groupBy, unique } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";
import { MASK } from "../../platform/redact.js";
import { MODULE_PROPERTY, PLAIN_PROPERTIES, SOURCE_HEADING } from "./notes.js";

export interface NoteEdit {
  path: string;
  before: string;
  after: string;
  /** Absent for the index, a decision, or a module that is gone. */
  module?: string;
}

function missingFrom<T>(others: T[], items: T[]): T[] {
  return items.filter((item) => !others.includes(item));
}

/** The edit itself, for a person to carry over. */
function asNote(where: string, before: string, after: string, module?: string): Change[] {
  const lines = diffLines(`${before.trim()}\n`, `${after.trim()}\n`, { ignoreWhitespace: true })
    .filter(({ added, removed, value }) => (added || removed) && value.trim())
    .map(({ added, value }) => `${added ? "Added" : "Removed"}: ${value.trim()}`);
  return lines.length > 0
    ? [{ kind: "note", module, text: [`Edited in Obsidian, ${where}.`, ...lines].join("\n") }]
    : [];
}

function propertyChanges(context: Context, module: string, key: string, was: string[], now: string[]): Change[] {
  const [added, removed] = [missingFrom(was, now), missingFrom(now, was)];
  const noted = (kept: string[]): Change[] => asNote(`property ${key}`, removed.join("\n"), kept.join("\n"), module);
  const ifAdded = (change: Change): Change[] => (added.length > 0 ? [change] : []);
  if (key === "aliases") return [...ifAdded({ kind: "alias", module, aliases: added }), ...noted([])];
  if (key === "paths") {
    const gone = removed.map((path): Change => ({ kind: "remove-path", module, path }));
    return [...ifAdded({ kind: "path", module, paths: added }), ...gone];
  }
  const isRelation = RELATION_TYPES.includes(key) || (!PLAIN_PROPERTIES.includes(key) && was.length > 0);
  const targetsOf = (links: string[]): string[] =>
    links.flatMap((link) => {
      const name = nameOf(link.replace(/^\[\[|(\.md)?([#|].*)?\]\]$/g, ""));
      return (findModule(context, name) ?? context.modules.find(({ id }) => nameOf(moduleNote(id)) === name))?.id ?? [];
    });
  if (!isRelation || targetsOf([...added, ...removed]).length < added.length + removed.length) return noted(added);
  const [before, after] = [targetsOf(was), targetsOf(now)];
  const relations = missingFrom(before, after).map((target) => ({ type: key, target }));
  return [
    ...(relations.length > 0 ? [{ kind: "relation", module, relations } as const] : []),
    ...missingFrom(after, before).map((target): Change => ({ kind: "remove-relation", module, type: key, target })),
  ];
}

function factChanges(module: string, kind: "constraint" | "trap", before: Document, after: Document): Change[] {
  const [was, now] = [factsOf(before)[`${kind}s`], factsOf(after)[`${kind}s`]];
  const added = now.filter(({ text }) => !was.some((old) => old.text === text));
  const removed = was.filter(({ text }) => !now.some((kept) => kept.text === text));
  if ([...added, ...removed].some(({ text }) => text.includes(MASK))) return [];
  const replacing = (old: Fact, next: Fact): Change => ({
    kind: "replace-fact",
    module,
    fact: old.id,
    was: old.text,
    text: next.text,
    ...givenScope(next),
  });
  const rescoped = now.flatMap((next): Change[] => {
    const old = was.find(({ text }) => text === next.text);
    if (!old || scopeWords(old) === scopeWords(next)) return [];
    // A correction keeps what it does not give, so a part that was deleted is left to a person.
    const isNarrowed = Object.keys(givenScope(old)).some((key) => !(key in givenScope(next)));
    return isNarrowed
      ? asNote(`the scope of ${old.id}`, scopeWords(old), scopeWords(next), module)
      : [replacing(old, next)];
  });
  const [[old], [next]] = [removed, added];
  if (old && next && removed.length + added.length === 2) return [replacing(old, next), ...rescoped];
  return [
    ...removed.map(({ id, text }): Change => ({ kind: "remove-fact", module, fact: id, was: text })),
    ...added.map((fact): Change => ({ kind, module, text: fact.text, ...givenScope(fact) })),
    ...rescoped,
  ];
}

/** What sections hold besides their facts, such as subheadings and comments. */
function besideFacts(doc: Document, kind: "constraint" | "trap", sections: Section[]): string {
  const facts = factsOf(doc)[`${kind}s`];
  const isIn = (at: number, { line, endLine }: Pick<Section, "line" | "endLine">): boolean =>
    line <= at && at <= endLine;
  return doc.body
    .split("\n")
    .filter(
      (text, at) =>
        text.trim() &&
        sections.some((one) => one.line <= at && isIn(at + 1, one)) &&
        !facts.some((one) => isIn(at + 1, one)),
    )
    .join("\n");
}

/** A note cut at the source heading: the text above it, and the sections below by heading. */
function halvesOf(doc: Document): { top: string; source: Map<string, Section[]>; raw(sections: Section[]): string } {
  const lines = doc.body.split("\n");
  const sections = sectionsOf(doc);
  const cut = Math.max(
    0,
    sections.findIndex(({ heading }) => headingKey(heading) === headingKey(SOURCE_HEADING)),
  );
  const raw = (some: Section[]): string =>
    some.map(({ line, endLine }) => lines.slice(line - 1, endLine).join("\n")).join("\n\n");
  const source = groupBy(sections.slice(cut), ({ heading }) => headingKey(heading) || heading);
  return { top: raw(sections.slice(0, cut)), source, raw };
}

function sourceChanges(module: string, before: Document, after: Document): Change[] {
  const [old, edited] = [halvesOf(before), halvesOf(after)];
  return unique([...old.source.keys(), ...edited.source.keys()]).flatMap((key): Change[] => {
    const [was, now] = [old.source.get(key) ?? [], edited.source.get(key) ?? []];
    const { heading = "", depth } = now[0] ?? was[0] ?? {};
    const noted = asNote(`under "${heading}"`, old.raw(was), edited.raw(now), module);
    if (noted.length === 0) return [];
    const kind = factKindOf(heading);
    const facts = kind ? factChanges(module, kind, before, after) : [];
    if (kind && facts.length > 0) {
      const rest = asNote(`under "${heading}"`, besideFacts(before, kind, was), besideFacts(after, kind, now), module);
      return [...facts, ...rest];
    }
    const [text, earlier] = [now[0]?.text ?? "", was[0]?.text ?? ""];
    const isOwnSection = depth === 2 && heading !== SOURCE_HEADING && was.length <= 1 && now.length <= 1;
    // Accepting would write the mask over the secret, and would escape fences and subheadings.
    const isPlain = !`${text}${earlier}`.includes(MASK) && escapeBlock(text) === text;
    return !kind && isOwnSection && isPlain && text !== earlier
      ? [{ kind: "section", module, heading, text, was: earlier }]
      : noted;
  });
}

/** Whether a file is a module's note, of this version of cmap or of 0.2. */
export function isModuleNote(text: string): boolean {
  return text.split("\n").some((line) => line.trimEnd() === `## ${SOURCE_HEADING}`);
}

export function changesOf(context: Context, { path, before, after, module }: NoteEdit): Change[] {
  // Without its source heading, a note would seem to remove every fact.
  if (module === undefined || !isModuleNote(after)) return asNote(`in ${path}`, before, after, module);
  const [old, edited] = [parseDocument(before, path), parseDocument(after, path)];
  const source = sourceChanges(module, old, edited);
  // What cmap 0.2 wrote above the source heading was its own, and differs from ours without any edit.
  if (!edited.front.fields.has(MODULE_PROPERTY)) return source;
  const keys = unique([...old.front.fields.keys(), ...edited.front.fields.keys()]);
  const valuesOf = (doc: Document, key: string): string[] => doc.front.list(key, { words: true });
  return [
    ...keys.flatMap((key) => propertyChanges(context, module, key, valuesOf(old, key), valuesOf(edited, key))),
    ...asNote(`above "${SOURCE_HEADING}"`, halvesOf(old).top, halvesOf(edited).top, module),
    ...source,
  ];
}
