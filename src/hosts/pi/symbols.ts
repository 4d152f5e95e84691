import { loadIndex } from "../../evidence/index/load.js";
import { affectedTests } from "../../evidence/queries/affected.js";
import { nonEmpty, type SymbolRow } from "../../evidence/queries/answer.js";
import { callersOf, type Site } from "../../evidence/queries/callers.js";
import { callPath, callsFrom } from "../../evidence/queries/calls.js";
import { findSymbols } from "../../evidence/queries/find.js";
import { headingsNear } from "../../evidence/queries/headings.js";
import { outlineOf } from "../../evidence/queries/outline.js";
import { routeTable } from "../../evidence/queries/route-table.js";
import { searchCode } from "../../evidence/queries/search.js";
import { readRolesAndOwners } from "../../evidence/roles-and-owners.js";
import { qualifiedName } from "../../languages/model.js";
import { CmapError } from "../../platform/errors.js";
import { isWithin } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { termsOf } from "../../platform/terms.js";
import type { Item, Items } from "./items.js";
import { folderAsked } from "./map.js";

const MOST_MATCHES = 50;
/** Headings and endpoints keep this many places each, however many symbols match. */
const RESERVED = 10;
const MOST_DEFINITIONS = 5;

function symbolItem(
  kind: string,
  { name, kind: symbolType, container, path, line, endLine, exported, module }: SymbolRow,
): Item {
  return { kind, name, symbolType, container, path, lines: [line, endLine], exported, module };
}

export async function searchItems(project: Project, query: string, typedPath?: string, exact = false): Promise<Items> {
  const index = await loadIndex(project.root);
  const scope = folderAsked(project, index.paths, typedPath);
  const inScope = ({ path }: Pick<Item, "path">): boolean => isWithin(path ?? "", scope);
  const wanted = query.split("|").flatMap((part) => part.trim() || []);
  const matches = (text: string): boolean =>
    wanted.some((part) => (exact ? text === part : text.toLowerCase().includes(part.toLowerCase())));
  const { matches: named, warnings } = await findSymbols(project, query, { exact, limit: 0 });
  const symbols = named.filter(inScope);
  const endpoints = routeTable(index)
    .filter((route) => inScope(route) && (matches(route.url) || (exact && matches(`${route.method} ${route.url}`))))
    .map(({ method, url, path, line }) => ({ kind: "endpoint", name: `${method} ${url}`, path, lines: [line, line] }));
  const sections = [...(await headingsNear(index, termsOf(query)))]
    .flatMap(([path, headings]) => headings.map((heading) => ({ ...heading, path })))
    .filter((heading) => inScope(heading) && matches(heading.name))
    .map(({ name, path, line, endLine, depth }) => ({
      kind: "doc_section",
      name,
      path,
      lines: [line, endLine],
      level: depth,
    }));
  const room = MOST_MATCHES - Math.min(endpoints.length, RESERVED) - Math.min(sections.length, RESERVED);
  const first = [...symbols.slice(0, room).map((row) => symbolItem("symbol", row)), ...endpoints.slice(0, RESERVED)];
  const items: Item[] = [...first, ...sections, ...endpoints.slice(RESERVED)].slice(0, MOST_MATCHES);
  if (items.length > 0 || exact || !/\s/.test(query.trim())) return { items, warnings };
  // Several words name no symbol, but may be the parts of one.
  const loose = (await searchCode(project, query, { limit: 0 })).matches.filter(inScope).slice(0, MOST_MATCHES);
  const parts = loose.map(({ name, kind, path, line }) => ({
    ...(kind === "heading"
      ? { kind: "doc_section" }
      : kind === "endpoint"
        ? { kind }
        : { kind: "symbol", symbolType: kind }),
    name,
    path,
    lines: [line, line],
  }));
  return { items: parts, warnings };
}

export async function outlineItems(project: Project, file: string): Promise<Items> {
  const { path, module, items, warnings } = await outlineOf(project, file.replace(/^@/, ""), { limit: 0 });
  const inside = items.map(({ name, kind, depth, line, endLine, container, exported, signature }) =>
    kind === "heading"
      ? { kind: "doc_section", name, path, lines: [line, endLine], level: depth }
      : { kind: "symbol", name, symbolType: kind, container, path, lines: [line, endLine], exported, signature },
  );
  return { items: [{ kind: "file", path, module }, ...inside], warnings };
}

async function definitionsOf(project: Project, symbol: string): Promise<SymbolRow[]> {
  const { matches } = await findSymbols(project, nonEmpty(symbol, "symbol"), { exact: true, limit: 0 });
  if (matches.length === 0)
    throw new CmapError({ code: "unknown-symbol", message: `No exact symbol found: ${symbol}` });
  const others = matches.filter(({ kind }) => kind !== "property");
  return (others.length > 0 ? others : matches).slice(0, MOST_DEFINITIONS);
}

async function expansionOf(project: Project, definition: SymbolRow): Promise<Required<Items>> {
  const target = qualifiedName(definition);
  const options = { in: `${definition.path}:${definition.line}`, limit: 0 };
  const outline = await outlineOf(project, definition.path, { limit: 0 });
  const signature = outline.items.find(
    ({ name, line }) => name === definition.name && line === definition.line,
  )?.signature;
  const { callers, warnings: ofCallers } = await callersOf(project, target, options);
  const { calls, warnings: ofCalls } = await callsFrom(project, target, options);
  const { tests, warnings: ofTests } = await affectedTests(project, [target], { ...options, limit: 20 });
  const { roles } = await readRolesAndOwners(project.root);
  const callIn = (path: string): Site | undefined => callers.find((site) => site.path === path);
  const items = [
    { ...symbolItem("definition", definition), signature },
    ...callers.flatMap(({ name, path, line }) =>
      roles.isTest(path) ? [] : { kind: "caller", target, name, path, line },
    ),
    ...calls.map((callee) => ({ ...symbolItem("callee", callee), target, callLines: callee.callLines })),
    ...tests.map(({ path, reason }) => ({ kind: "test", target, path, callLine: callIn(path)?.line, reason })),
  ];
  return { items, warnings: [...ofCallers, ...ofCalls, ...ofTests] };
}

export async function expandItems(project: Project, symbol: string): Promise<Items> {
  const found: Required<Items>[] = [];
  for (const definition of await definitionsOf(project, symbol)) found.push(await expansionOf(project, definition));
  const items = found.flatMap((each) => each.items);
  // Definitions first, so that a cut for size leaves them all.
  items.sort((a, b) => Number(b.kind === "definition") - Number(a.kind === "definition"));
  return { items, warnings: found.flatMap((each) => each.warnings) };
}

export async function pathItems(project: Project, from: string, to: string): Promise<Items> {
  const [sources, goals] = [await definitionsOf(project, from), await definitionsOf(project, to)];
  const named = (row: SymbolRow): string => `${row.path}:${qualifiedName(row)}`;
  const warnings: string[] = [];
  for (const [source, goal] of sources.flatMap((each) => goals.map((other) => [each, other] as const))) {
    const chain = await callPath(project, named(source), named(goal));
    warnings.push(...chain.warnings);
    if (chain.steps.length === 0) continue;
    const calls = chain.steps.map(({ name, via, path, line }) => ({ name, calls: via, path, line }));
    const steps = [...calls, { name: qualifiedName(goal), path: goal.path, line: goal.line }];
    return { items: [{ kind: "call_path", from, to, steps }], warnings: chain.warnings };
  }
  return { items: [], warnings };
}
