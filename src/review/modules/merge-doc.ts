import type { RootContent } from "mdast";
import { addToList, mapList, type Source } from "../../context/edit/front-matter.js";
import { appendMarkdown, appendItems } from "../../context/edit/markdown.js";
import { normaliseFact } from "../../context/fact-id.js";
import { headingKey, HEADINGS, factKindOf } from "../../context/headings.js";
import type { ModuleDoc, Fact } from "../../context/model.js";
import { listFacts } from "../../context/parse/facts.js";
import { scopeWords } from "../../context/scope.js";
import { headingText, isPlaceholder, parseDocument, partsNamed, type Document } from "../../context/syntax/document.js";
import { sourceOf, startLine, endLine } from "../../context/syntax/markdown.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { covers } from "../../graph/ownership.js";
import { addAliases, addRelations, pathsKey, setKeywords } from "../../inbox/edits/additions.js";
import { editDoc } from "../../inbox/edits/doc.js";
import { uniqueBy, groupBy } from "../../platform/order.js";

const MOST_KEYWORDS = 60;

function blocksOf(doc: Document, nodes: RootContent[]): string[] {
  return nodes
    .flatMap((node): RootContent[] => (node.type === "list" ? node.children : [node]))
    .map((node) => sourceOf(doc.body, node).trimEnd());
}

/** Facts go over with their lead-ins, and clear of the other doc's, so that none changes its meaning. */
function mergeFacts(into: Source, facts: Fact[]): string {
  const keyOf = (fact: Fact): string => fact.id + scopeWords(fact);
  const present = new Set(listFacts(parseDocument(into.text, into.path)).map(keyOf));
  const added = groupBy(
    facts.filter((fact) => !present.has(keyOf(fact))),
    ({ kind }) => kind,
  );
  return [...added].reduce((text, [kind, some]) => appendItems({ ...into, text }, HEADINGS[kind], some), into.text);
}

/** Adds each block of `from` that `into` lacks under the same heading. Text under the title goes to "Notes". */
function mergeBody(into: Source, from: Source): string {
  const doc = parseDocument(from.text, from.path);
  const facts = listFacts(doc);
  let { text } = into;
  let headings: readonly string[] = ["Notes"];
  for (const node of doc.tree.children) {
    if (node.type === "heading" && node.depth <= 2) {
      const name = node.depth === 1 ? "Notes" : headingText(node);
      headings = Object.values(HEADINGS).find((names) => names.some((one) => headingKey(one) === headingKey(name))) ?? [
        name,
      ];
      continue;
    }
    if (factKindOf(headings[0] ?? "") && node.type !== "html") {
      text = mergeFacts(
        { ...into, text },
        facts.filter(({ line }) => startLine(node) <= line && line <= endLine(node)),
      );
      continue;
    }
    const target = parseDocument(text, into.path);
    const bare = (block: string): string => normaliseFact(block.replace(/^([-*+]|\d+[.)])\s/, ""));
    const present = blocksOf(
      target,
      partsNamed(target, ...headings).flatMap((part) => part.nodes),
    ).map(bare);
    const added = blocksOf(doc, [node]).filter((block) => !isPlaceholder(block) && !present.includes(bare(block)));
    if (added.length > 0) text = appendMarkdown({ ...into, text }, headings, added.join("\n"));
  }
  return text;
}

function mergePaths(source: Source, into: ModuleDoc, from: ModuleDoc): string {
  const key = pathsKey(source);
  const text = addToList(source, key, from.paths);
  // What one of the two left out only so that the other could own it is now their own.
  const isOwned = (left: string, by: ModuleDoc): boolean => by.paths.some((path) => covers(path, left));
  const exclude = from.exclude.filter((left) => !isOwned(left, into));
  const excludeKey = key.length > 1 ? ["paths", "exclude"] : key;
  const written = (left: string): string => (key.length > 1 ? left : `!${left}`);
  const freed = into.exclude.filter((left) => isOwned(left, from)).map(written);
  const kept = mapList({ ...source, text }, excludeKey, (item) =>
    freed.includes(item.replace(/\/$/, "")) ? undefined : item,
  );
  return addToList({ ...source, text: kept }, excludeKey, exclude.map(written));
}

/** Brings all that one module's doc says into another's. */
export function mergeDoc(draft: CanonicalDraft, from: ModuleDoc, into: ModuleDoc): void {
  editDoc(
    draft,
    into.docPath,
    (source) => mergePaths(source, into, from),
    (source) => addToList(source, ["tags"], from.tags),
    (source) => mergeBody(source, { path: from.docPath, text: draft.readWhole(from.docPath) ?? "" }),
  );
  addAliases(draft, into, [from]);
  const isNew = ({ type, target }: { type: string; target: string }): boolean =>
    target !== into.id &&
    target !== from.id &&
    !into.relations.some((one) => one.type === type && one.target === target);
  addRelations(draft, into, from.relations.filter(isNew));
  if (from.keywords.length === 0) return;
  const heaviestFirst = [...into.keywords, ...from.keywords].sort((a, b) => b.weight - a.weight);
  const keywords = uniqueBy(heaviestFirst, ({ word }) => word).slice(0, MOST_KEYWORDS);
  const activity = Math.min(100, Math.round(10 * ((into.activity ?? 0) + (from.activity ?? 0))) / 10) || undefined;
  setKeywords(draft, into, { kind: "keyword", module: into.id, keywords, activity });
}
