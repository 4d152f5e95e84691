import { qualifiedName } from "../../languages/model.js";
import { indexedLanguages, languageOf } from "../../languages/registry.js";
import { plural } from "../../platform/text.js";
import { labelOf } from "../queries/answer.js";
import type { AnyResult } from "../queries/any.js";
import type { OutlineResult } from "../queries/outline.js";
import type { HubsResult, SymbolsResult } from "../queries/ranking.js";
import type { Feature, FeaturesResult, RouteRow, RoutesResult } from "../queries/routes.js";
import type { SearchResult } from "../queries/search.js";
import { renderRelates } from "./files.js";
import { listLine, listPage, owner, page, symbolLine, type Line } from "./lines.js";
import { renderFind } from "./symbols.js";

const NO_ROUTES = "No Next.js pages or handlers, and no Express or Hono registrations, were found.";
const NO_CODE = `No ${indexedLanguages("or")} code to rank.`;

export function renderSearch(result: SearchResult): string {
  const lines = result.matches.map((hit) => `${hit.path}:${hit.line}  ${labelOf(hit)}${owner(hit)}`);
  return listPage(result, lines, `Nothing matches "${result.query}".`);
}

/** A member is indented under its container. One that is declared apart from it, as a Go method may be, is named in full. */
function outlineLines({ items, path }: OutlineResult): string[] {
  const { exportMark } = languageOf(path);
  const open: string[] = [];
  return items.map((item) => {
    const { name, kind, depth, line, endLine, container, exported, signature = "" } = item;
    const range = endLine > line ? `${line}-${endLine}` : `${line}`;
    if (kind === "heading") return `  ${range}  ${"#".repeat(depth)} ${name}`;
    const level = container === undefined ? 0 : open.indexOf(container) + 1;
    open.splice(level, Infinity, qualifiedName(item));
    // A Rust macro is visible without any mark.
    const mark = exported && exportMark && !container && item.kindName !== "macro" ? `${exportMark} ` : "";
    return `${"  ".repeat(level + 1)}${range}  ${level > 0 ? name : mark + labelOf(item)}${signature}`;
  });
}

export function renderOutline(result: OutlineResult): string {
  const title = `${result.path}${result.directive ? `  "${result.directive}"` : ""}${owner(result)}`;
  return page(
    result,
    [title, ...outlineLines(result), result.total === 0 && "  (nothing to outline)"],
    result.items.length,
  );
}

export function renderHubs(result: HubsResult): string {
  const lines = result.hubs.map(
    (hub) => `${hub.rank.toFixed(4)}  ${hub.path}  ${plural(hub.dependents, "dependent")}${owner(hub)}`,
  );
  return listPage(result, lines, NO_CODE);
}

export function renderSymbols(result: SymbolsResult): string {
  const lines = result.symbols.map((row) => `${symbolLine(row)}  ${plural(row.users, "importer")}`);
  return listPage(result, lines, NO_CODE);
}

const nested = (lines: Line[]): Line[] => lines.map((line) => line && `  ${line}`);

function routeLines(route: RouteRow): Line[] {
  const { method, url, path, line, handler, directive, layouts = [], serverModules = [] } = route;
  return [
    [`${method} ${url}`, `${path}:${line}`, handler, directive && `"${directive}"`].filter(Boolean).join("  ") +
      owner(route),
    ...nested([listLine("layouts, outermost first", layouts), listLine("server actions", serverModules)]),
  ];
}

export function renderRoutes(result: RoutesResult): string {
  const none = result.url === undefined ? NO_ROUTES : `No route fits "${result.url}". \`cmap code routes\` lists them.`;
  return page(result, result.total > 0 ? result.routes.flatMap(routeLines) : [none], result.routes.length);
}

function featureLines({ name, urls, files, dependents, modules, counts }: Feature, detailed: boolean): Line[] {
  const title = `${name}  ${plural(counts.urls, "URL")}, ${plural(counts.files, "file")}${owner({ module: modules.join(", ") })}`;
  const lists = [
    listLine("URLs", urls, counts.urls),
    listLine("files", files, counts.files),
    listLine("imported by", dependents, counts.dependents),
  ];
  return [title, ...(detailed ? nested(lists) : [])];
}

export function renderFeatures(result: FeaturesResult): string {
  const { name, features, total } = result;
  const none = name === undefined ? NO_ROUTES : `No feature is called "${name}". \`cmap code features\` lists them.`;
  const truncated = name === undefined ? total > features.length : result.truncated;
  return page(
    { ...result, truncated },
    total > 0 ? features.flatMap((feature) => featureLines(feature, name !== undefined)) : [none],
  );
}

export function renderAny(result: AnyResult): string {
  switch (result.layer) {
    case "file":
      return renderRelates(result);
    case "files":
      return page(
        result,
        [`${result.total} files fit "${result.query}":`, ...result.files.map((file) => file.path + owner(file))],
        result.files.length,
      );
    case "symbol":
      return renderFind(result);
    case "feature":
      return renderFeatures(result);
    case "words":
      return renderSearch(result);
    case "content": {
      const lines = result.lines.map((row) => `${row.path}:${row.line}${owner(row)}  ${row.text}`);
      return listPage(result, lines, `No file, symbol, feature or text matches "${result.query}".`);
    }
  }
}
