import { dependentsOf } from "../../languages/import-graph.js";
import type { CodeIndex, FileTraits } from "../../languages/model.js";
import { productionFirst } from "../../languages/roles.js";
import { compareText, groupBy, unique } from "../../platform/order.js";
import { isWithin, nameOf, parentOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { cut, cutLists, modulesOf, openQuery, totals, unreadWarnings } from "./answer.js";
import type { Answer, Bounded, Located, Query } from "./answer.js";
import { appUrl, looseness, routeTable, type Route } from "./route-table.js";

export interface RouteRow extends Located, Omit<Route, "appFolder"> {
  directive?: FileTraits["directive"];
  /** Given for a URL that was asked about: a page's layouts, outermost first, and the server actions it can reach. */
  layouts?: string[];
  serverModules?: string[];
}

export interface RoutesResult extends Answer {
  url?: string;
  routes: RouteRow[];
}

export interface Feature {
  name: string;
  urls: string[];
  files: string[];
  /** Files outside it that import one of its own. */
  dependents: string[];
  modules: string[];
  counts: Record<"urls" | "files" | "dependents", number>;
}

export interface FeaturesResult extends Answer {
  name?: string;
  features: Feature[];
}

/** What tests register is left out, unless there is nothing else. */
function servedRoutes(index: CodeIndex): Route[] {
  const served = routeTable(index).filter((route) => !index.roles.isTest(route.path));
  return served.length > 0 ? served : routeTable(index);
}

function surroundings(
  index: CodeIndex,
  { path, method, appFolder }: Route,
): Pick<RouteRow, "layouts" | "serverModules"> {
  if (!appFolder) return {};
  const isLayout = (other: string): boolean =>
    other.startsWith(appFolder) && /^layout\.\w+$/.test(nameOf(other)) && isWithin(path, parentOf(other));
  const layouts = method === "PAGE" ? index.paths.filter(isLayout).sort((a, b) => a.length - b.length) : [];
  const reached = new Set([path, ...layouts]);
  for (const next of reached) for (const target of index.files.get(next)?.dependencies ?? []) reached.add(target);
  return {
    layouts,
    serverModules: [...reached].filter((other) => index.files.get(other)?.traits.directive === "use server").sort(),
  };
}

/** The routes that the code serves; with a URL (`/a/1`, `GET /a/1` or a whole address), those that fit it, best first. */
export async function routesOf(project: Project, url?: string, { limit = 40 }: Bounded = {}): Promise<RoutesResult> {
  const { index, locate } = await openQuery(project);
  let routes = servedRoutes(index);
  if (url !== undefined) {
    const [, verb, typed = ""] = /^(?:([a-z]+)\s+)?(?:\w+:\/\/[^/]*)?([^?#]*)/i.exec(url.trim()) ?? [];
    const allows = ({ method }: Route): boolean =>
      !verb || [verb.toUpperCase(), "ALL"].includes(method.replace("PAGE", "GET"));
    const fitting = routes.flatMap((route) => {
      const cost = allows(route) ? looseness(route.url, typed) : undefined;
      return cost === undefined ? [] : [{ route, cost }];
    });
    routes = fitting
      .sort((a, b) => index.roles.distance(a.route.path) - index.roles.distance(b.route.path) || a.cost - b.cost)
      .map(({ route }) => route);
  }
  const row = (route: Route): RouteRow => ({
    method: route.method,
    url: route.url,
    ...locate(route.path),
    line: route.line,
    handler: route.handler,
    directive: index.files.get(route.path)?.traits.directive,
    ...(url !== undefined && surroundings(index, route)),
  });
  const warnings = unreadWarnings(index, () => routes.length === 0);
  return { url, routes: cut(routes, limit).map(row), ...totals(routes.length, limit, warnings) };
}

const featureOf = (url: string): string => /^\/([^/:[*]+)/.exec(url)?.[1] ?? "(root)";

export function features(query: Query, name: string | undefined, { limit = 30 }: Bounded): FeaturesResult {
  const { index } = query;
  const routes = servedRoutes(index);
  const appFolders = unique(routes.flatMap((route) => route.appFolder ?? []));
  const besideRoutes = groupBy(index.files.keys(), (path) => {
    const folder = appFolders.find((each) => path.startsWith(each));
    return folder && featureOf(appUrl(path.slice(folder.length, -nameOf(path).length)));
  });
  const all = [...groupBy(routes, (route) => featureOf(route.url))].map(([feature, own]): Feature => {
    const urls = unique(own.map((route) => route.url));
    const files = unique([...own.map((route) => route.path), ...(besideRoutes.get(feature) ?? [])]).sort();
    const dependents = productionFirst(
      index.roles,
      unique(files.flatMap((path) => dependentsOf(index, path)))
        .filter((path) => !files.includes(path))
        .sort(),
    );
    const { counts, ...shown } = cutLists({ urls, files, dependents }, limit);
    const modules = modulesOf(query, files);
    return { name: feature, urls: shown.urls, files: shown.files, dependents: shown.dependents, modules, counts };
  });
  const wanted = name?.toLowerCase().replace(/^\//, "") ?? "";
  const exact = all.filter((feature) => feature.name.toLowerCase() === wanted);
  const found = exact.length > 0 ? exact : all.filter((feature) => feature.name.toLowerCase().includes(wanted));
  found.sort((a, b) => b.counts.files - a.counts.files || compareText(a.name, b.name));
  const longest = Math.max(found.length, ...found.flatMap((feature) => Object.values(feature.counts)));
  return { name, features: cut(found, limit), ...totals(longest, limit), total: found.length };
}

/** The routes grouped by the first word of their URL, each group with its files; with a name, the groups it fits. */
export async function featuresOf(project: Project, name?: string, options: Bounded = {}): Promise<FeaturesResult> {
  return features(await openQuery(project), name, options);
}
