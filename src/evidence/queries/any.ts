import { productionFirst } from "../../languages/roles.js";
import { unlessRefused } from "../../platform/errors.js";
import { readSource } from "../../platform/files.js";
import { nameOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { clip } from "../../platform/text.js";
import { cut, filesNamed, openQuery, nonEmpty, totals } from "./answer.js";
import type { Answer, Bounded, Located, Query } from "./answer.js";
import { find, type FindResult } from "./find.js";
import { relates, type RelatesResult } from "./relates.js";
import { features, type FeaturesResult } from "./routes.js";
import { search, type SearchResult } from "./search.js";

export interface ContentResult extends Answer {
  lines: (Located & { line: number; text: string })[];
}

/** The answer of the first layer that has one, which `layer` names. */
export type AnyResult = { query: string } & (
  | ({ layer: "file" } & RelatesResult)
  | ({ layer: "files"; files: Located[] } & Answer)
  | ({ layer: "symbol" } & FindResult)
  | ({ layer: "feature" } & FeaturesResult)
  | ({ layer: "content" } & ContentResult)
  | ({ layer: "words" } & SearchResult)
);

const LOCKFILE = /(^|\/)([\w-]*[.-]lock(\.json|\.yaml)?|.*\.(map|min\.\w+))$/;

function contents({ index, locate }: Query, wanted: string, limit: number): ContentResult {
  const found: { path: string; line: number; text: string }[] = [];
  const isCode = (path: string): number => +index.files.has(path);
  for (const path of productionFirst(
    index.roles,
    index.paths.toSorted((a, b) => isCode(b) - isCode(a)),
  )) {
    const text = LOCKFILE.test(path) ? "" : (readSource(index.root, path) ?? "");
    if (!text.includes(wanted) || text.includes("\0")) continue;
    for (const [at, line] of text.split("\n").entries())
      if (line.includes(wanted)) found.push({ path, line: at + 1, text: line });
  }
  const lines = cut(found, limit).map(({ path, line, text }) => {
    const safe = redact(text);
    return { ...locate(path), line, text: clip(safe.slice(Math.max(0, safe.indexOf(wanted) - 60)), 120) };
  });
  return { lines, ...totals(found.length, limit) };
}

/** Looks a text up as a file, then a symbol, then a feature, then in file contents, and last word by word. */
export async function lookUp(project: Project, typed: string, options: Bounded = {}): Promise<AnyResult> {
  const text = nonEmpty(typed, "query");
  const { limit = 15 } = options;
  const query = await openQuery(project);
  const asFiles = (paths: string[]): AnyResult | undefined => {
    const [path, other] = paths;
    const files = cut(productionFirst(query.index.roles, paths), limit).map(query.locate);
    if (other) return { query: text, layer: "files", files, ...totals(paths.length, limit) };
    return path === undefined ? undefined : { query: text, layer: "file", ...relates(query, path, options) };
  };
  // Any text may be asked about, so one that is no path in the project is not an error here.
  const file = asFiles(unlessRefused(() => filesNamed(query, text)) ?? []);
  if (file) return file;
  const symbols = /^[^\s/]*[^\s/|()][^\s/]*$/.test(text) ? find(query, text, options) : undefined;
  const sources = [...query.index.files.keys()];
  // A name that is declared as typed means the declaration, even if a file is named after it.
  const stems =
    symbols?.matches[0]?.name === text ? [] : sources.filter((path) => nameOf(path).replace(/\.\w+$/, "") === text);
  const byStem = asFiles(stems);
  if (byStem) return byStem;
  if (symbols?.total) return { ...symbols, layer: "symbol" };
  const feature = features(query, text, options);
  if (feature.total > 0) return { query: text, layer: "feature", ...feature };
  const byPart = asFiles(text.startsWith("/") ? [] : sources.filter((path) => path.includes(text)));
  if (byPart) return byPart;
  const content = contents(query, text, limit);
  if (content.total > 0 || !/\s/.test(text)) return { query: text, layer: "content", ...content };
  return { ...(await search(query, text, options)), layer: "words" };
}
