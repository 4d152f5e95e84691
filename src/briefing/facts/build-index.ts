import { isScoped, normaliseSymbol } from "../../context/scope.js";
import { isGlob } from "../../graph/ownership.js";
import { pathsIn } from "../../graph/rank-paths.js";
import { joinParts, writeParts, type Parts } from "../../platform/cache-parts.js";
import { sha256 } from "../../platform/hash.js";
import { append, unique } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";
import { hasContext } from "../../platform/project.js";
import { topicTerms } from "../../platform/terms.js";
import {
  COLUMNS,
  DIGEST_LENGTH,
  homeIn,
  PROJECT,
  PROJECT_DECISIONS,
  TABLES,
  termWeight,
  type Columns,
  type FactHeader,
  type IndexedFacts,
  type Tables,
} from "./fact-index.js";
import type { ListedFact } from "./model.js";

const SYMBOL_SPAN = /`(?:new |@|<)?([A-Za-z_$][\w$]*(?:(?:\.|::|#)[\w$]+)*)(?:\([^`]*\)|\s*\/?>)?`/g;
const TEXT_FILE = /^`?(.*\.(?:mdc?|markdown|txt|[a-z]*rules))(?::\d+)?`?$/;

function mentionsIn(text: string): string[] {
  const symbols = [...text.matchAll(SYMBOL_SPAN)].map(([, name = ""]) => normaliseSymbol(name));
  return unique([...pathsIn(text), ...symbols]);
}

/** A scope's names count as words, so that a task about "the spinner" finds what is filed on `spinner.ts`. */
function wordsOf({ text, appliesTo, symbols, when = "" }: ListedFact): string {
  return [text, when, ...symbols, ...appliesTo.map((path) => nameOf(path).replace(/\.\w+$/, ""))].join("\n");
}

const KEYS: Record<keyof Tables, (fact: ListedFact) => string[]> = {
  paths: ({ appliesTo }) => appliesTo,
  general: (fact) => (isScoped(fact) || fact.topic ? [] : homesOf(fact)),
  scoped: (fact) => (isScoped(fact) ? homesOf(fact) : []),
  symbols: ({ symbols }) => symbols,
  mentions: (fact) => (isScoped(fact) ? [] : mentionsIn(fact.text)),
  terms: (fact) => topicTerms(wordsOf(fact)),
  triggers: ({ when = "", topic = when }) => topicTerms(topic),
  // Another memory's AGENTS.md is not the one that a host loads here.
  sources: ({ source = "", origin }) =>
    origin ? [] : source.split("; ").flatMap((one) => TEXT_FILE.exec(one)?.[1] ?? []),
};

function homesOf({ modules, kind, within }: ListedFact): string[] {
  return modules.length > 0 ? modules : [homeIn(kind === "decision" ? PROJECT_DECISIONS : PROJECT, within)];
}

function copiesAmong(facts: ListedFact[]): FactHeader["copies"] {
  const byPlace = new Map<string, number[]>();
  facts.forEach(({ origin, path, line, id }, at) => origin && append(byPlace, `${path} ${line} ${id}`, at));
  return Object.fromEntries([...byPlace.values()].flatMap(([first = 0, ...later]) => later.map((at) => [at, first])));
}

export function indexFacts(facts: ListedFact[], key = ""): IndexedFacts {
  const tables = new Map(TABLES.map((table) => [table, new Map<string, number[]>()]));
  for (const [table, postings] of tables)
    facts.forEach((fact, at) => KEYS[table](fact).forEach((word) => append(postings, word, at)));
  const squares = facts.map(() => 0);
  for (const holders of tables.get("terms")?.values() ?? [])
    for (const at of holders) squares[at] = (squares[at] ?? 0) + termWeight(holders.length, facts.length) ** 2;
  const columns: Columns = {
    norms: squares.map((sum) => Number(Math.sqrt(sum).toFixed(2))),
    places: facts.map(({ path, id }) => `${path} ${id}`),
  };
  const digests = facts.map((fact) => sha256(JSON.stringify({ ...fact, line: undefined }), DIGEST_LENGTH)).join("");
  const folders = unique(facts.flatMap(({ within }) => within ?? []));
  const header = {
    key,
    size: facts.length,
    digests,
    folders,
    copies: copiesAmong(facts),
    globs: [...(tables.get("paths")?.keys() ?? [])].filter(isGlob),
  };
  const parts = [
    ...[...tables.values()].map((postings) => [...postings]),
    ...COLUMNS.map((column) => columns[column]),
    ...facts,
  ];
  return { header, parts };
}

export function buildFactIndex(root: string, name: string, key: string, facts: ListedFact[]): Parts<FactHeader> {
  const { header, parts } = indexFacts(facts, key);
  const bytes = parts.map((part) => Buffer.from(JSON.stringify(part)));
  // A folder with no memory is left as it is.
  return hasContext(root) ? writeParts(root, name, header, bytes) : joinParts(header, bytes);
}
