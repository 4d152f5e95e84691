// The URLs that the code serves: Next.js's by where files lie, Express's and Hono's by their registrations.
import { originOf, reexportsIn } from "../../languages/import-graph.js";
import type { CodeIndex, IndexedFile } from "../../languages/model.js";
import { isNamedAsTest } from "../../context/usual-roles.js";
import { readText } from "../../platform/files.js";
import { memoizeWeakly } from "../../platform/memo.js";
import { append, compareText, uniqueBy } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";

export interface Route {
  /** `PAGE`, an HTTP method, or `ALL`. */
  method: string;
  /** In the framework's own syntax: `/users/[id]` or `/users/:id`. */
  url: string;
  path: string;
  line: number;
  handler?: string;
  /** For Next.js's App Router: its `app` folder. */
  appFolder?: string;
}

const HTTP_METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/;

const tidy = (url: string): string => `/${url.split("/").filter(Boolean).join("/")}`;

/** Groups and slots are not part of a URL. */
export function appUrl(folders: string): string {
  const parts = folders.split("/").filter((part) => !/^(\([^.].*\)|@.*)$/.test(part));
  return tidy(parts.map((part) => part.replace(/^(\(\.+\))+/, "")).join("/"));
}

function exportLine(index: CodeIndex, path: string, name: string): number {
  const origin = originOf(index, path, name);
  const own = origin?.path === path ? index.files.get(path)?.declarations : undefined;
  return own?.find((each) => each.name === origin?.name && !each.container)?.line ?? 1;
}

function nextRoutes(index: CodeIndex): Route[] {
  const usesNext = (path: string): boolean =>
    nameOf(path).startsWith("next.config.") ||
    (nameOf(path) === "package.json" && /"next"\s*:/.test(readText(`${index.root}/${path}`) ?? ""));
  const homes = index.paths.filter(usesNext).map((path) => path.slice(0, -nameOf(path).length));
  const under = (path: string, name: string): string | undefined =>
    homes.flatMap((home) => [`${home}${name}/`, `${home}src/${name}/`]).find((folder) => path.startsWith(folder));
  return index.paths.flatMap((path): Route[] => {
    if (!/\.([jt]sx?|mdx)$/.test(path) || path.endsWith(".d.ts") || isNamedAsTest(path)) return [];
    const route = (method: string, url: string, name = "default"): Route => ({
      method,
      url,
      path,
      line: exportLine(index, path, name),
    });
    const pages = under(path, "pages");
    if (pages) {
      const url = tidy(path.slice(pages.length).replace(/((^|\/)index)?\.\w+$/, ""));
      return /^\/_/.test(url) ? [] : [route(/^\/api(\/|$)/.test(url) ? "ALL" : "PAGE", url)];
    }
    const kind = /\/(page|route)\.\w+$/.exec(path)?.[1];
    const appFolder = kind && (under(path, "app") ?? /^(.*?\/)??app\//.exec(path)?.[0]);
    const folders = appFolder && path.slice(appFolder.length, -nameOf(path).length);
    if (folders === undefined || /(^|\/)_/.test(folders)) return [];
    if (kind === "page") return [{ ...route("PAGE", appUrl(folders)), appFolder }];
    const { exports = [], imports = [] } = index.files.get(path) ?? {};
    const passedOn = reexportsIn(imports).map(({ name }) => name);
    const methods = [...exports.map(([name]) => name), ...passedOn].filter((name) => HTTP_METHOD.test(name));
    return methods.map((method) => ({ ...route(method, appUrl(folders), method), appFolder }));
  });
}

/** The file and variable of the router that a file calls `name`. */
function routerKey(index: CodeIndex, file: IndexedFile, name: string): string {
  const [head, member] = name.split(".");
  for (const { paths, names, specifier } of file.imports) {
    const [path] = paths;
    const bound =
      name === `require:${specifier}` ? "default" : names.find((each) => (each.as ?? each.name) === head)?.name;
    const origin = path && bound && originOf(index, path, bound === "*" ? (member ?? "default") : bound);
    if (origin) return `${origin.path}\0${origin.name}`;
  }
  return `${file.path}\0${name}`;
}

function registeredRoutes(index: CodeIndex): Route[] {
  const all = [...index.files.values()].flatMap((file) => file.endpoints.map((endpoint) => ({ file, ...endpoint })));
  const mounts = new Map<string, { parent: string; url: string }[]>();
  for (const { file, mounts: child, router, url } of all) {
    const key = child && routerKey(index, file, child);
    // Where a test mounts the project's router says nothing of where the project serves it.
    if (!key || index.roles.distance(file.path) > index.roles.distance(key.slice(0, key.indexOf("\0")))) continue;
    append(mounts, key, { parent: routerKey(index, file, router), url });
  }
  const known = new Map<string, string[]>();
  const prefixesOf = (key: string): string[] => {
    if (!known.has(key)) {
      known.set(key, [""]);
      const prefixes = mounts
        .get(key)
        ?.flatMap(({ parent, url }) => prefixesOf(parent).map((outer) => tidy(`${outer}/${url}`)));
      if (prefixes) known.set(key, [...new Set(prefixes)]);
    }
    return known.get(key) ?? [];
  };
  return all.flatMap(({ file, method, url, line, router, handler, mounts: child }) =>
    (child ? [] : prefixesOf(routerKey(index, file, router))).map((prefix) => ({
      method,
      url: tidy(`${prefix}/${url}`),
      path: file.path,
      line,
      handler,
    })),
  );
}

/** Production code first, then by URL. */
export const routeTable = memoizeWeakly((index: CodeIndex): Route[] =>
  uniqueBy([...nextRoutes(index), ...registeredRoutes(index)], (route) => Object.values(route).join("\0")).sort(
    (a, b) => index.roles.distance(a.path) - index.roles.distance(b.path) || compareText(a.url, b.url),
  ),
);

/** How loosely a route's pattern fits a URL's path: 0 for word by word, undefined for not at all. */
export function looseness(pattern: string, url: string): number | undefined {
  const [wanted, given] = [pattern.split("/").filter(Boolean), url.split("/").filter(Boolean)];
  let cost = 0;
  for (const [at, part] of wanted.entries()) {
    const word = given[at];
    if (part === word) continue;
    if (/^(\[\[\.\.\.|\{\*)/.test(part) || (part.startsWith("*") && at === wanted.length - 1)) return cost + 100 - at;
    if (word === undefined) return /^:.*\?$/.test(part) ? cost + 1 : undefined;
    if (part.startsWith("[...")) return cost + 100 - at;
    if (!/^[:[*]/.test(part)) return undefined;
    cost += 1 + 1 / (at + 2);
  }
  return given.length === wanted.length ? cost : undefined;
}
