import { dependentsOf } from "../../languages/import-graph.js";
import type { DeclarationKind, KindName } from "../../languages/model.js";
import { memoize } from "../../platform/memo.js";
import { compareText, unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { isFunctionWord, termsOf } from "../../platform/terms.js";
import { cut, openQuery, nonEmpty, totals, type Answer, type Bounded, type Located, type Query } from "./answer.js";
import { kindFilter } from "./find.js";
import { headingsNear } from "./headings.js";
import { routeTable } from "./route-table.js";

export interface SearchOptions extends Bounded {
  /** A declaration kind, `heading` or `endpoint`. */
  kind?: string;
}

export interface SearchHit extends Located {
  name: string;
  kind: DeclarationKind | "heading" | "endpoint";
  kindName?: KindName;
  container?: string;
  line: number;
  score: number;
}

export interface SearchResult extends Answer {
  query: string;
  matches: SearchHit[];
}

/** `weight` is how likely anyone is to look for it, whatever the words. */
type Entry = Pick<SearchHit, "name" | "kind" | "kindName" | "container" | "path" | "line"> & { weight: number };

/** A word counts in full in the name, and less around it. */
const [IN_CONTAINER, IN_PATH] = [0.5, 0.4];
const WEIGHT_BY_DISTANCE = [1, 0.6, 0.4];

async function entriesOf({ index }: Query, terms: string[], wanted: ReturnType<typeof kindFilter>): Promise<Entry[]> {
  const symbols = [...index.files.values()].flatMap(({ path, declarations }) => {
    const popularity = 1 + Math.log1p(dependentsOf(index, path).length) / 40;
    return declarations.map(({ name, kind, kindName, container, line, exported, local }) => {
      const weight = popularity * (kind === "property" ? 0.6 : local ? 0.75 : exported ? 1 : 0.9);
      return { name, kind, kindName, container, path, line, weight };
    });
  });
  const routes = wanted({ kind: "endpoint" }) ? routeTable(index) : [];
  const headings = wanted({ kind: "heading" }) ? [...(await headingsNear(index, terms))] : [];
  const entries: Entry[] = [
    ...symbols,
    ...routes.map(({ method, url, path, line }) => ({
      name: `${method} ${url}`,
      kind: "endpoint" as const,
      path,
      line,
      weight: 1,
    })),
    ...headings.flatMap(([path, own]) =>
      own.map(({ name, line }) => ({ name, kind: "heading" as const, path, line, weight: 0.8 })),
    ),
  ];
  return entries.filter(wanted);
}

export async function search(query: Query, words: string, { kind, limit = 15 }: SearchOptions): Promise<SearchResult> {
  const typed = unique(termsOf(nonEmpty(words, "query")));
  const terms = typed.some((term) => !isFunctionWord(term)) ? typed.filter((term) => !isFunctionWord(term)) : typed;
  const entries = await entriesOf(query, terms, kindFilter(kind, ["heading", "endpoint"]));
  const termsIn = memoize((text: string) => termsOf(text));
  // `auth` finds `authenticate`, though less surely than it finds `auth`.
  const fit = (text: string, term: string): number =>
    termsIn(text).includes(term) ? 1 : term.length > 3 && termsIn(text).some((each) => each.startsWith(term)) ? 0.6 : 0;
  const found = entries.filter(({ name }) => terms.some((term) => fit(name, term) > 0));
  const rarities = terms.map((term) =>
    Math.log(1 + entries.length / (1 + found.filter(({ name }) => fit(name, term) > 0).length)),
  );
  const scored = found.map(({ weight, ...entry }) => {
    const fits = terms.map((term) =>
      Math.max(fit(entry.name, term), IN_CONTAINER * fit(entry.container ?? "", term), IN_PATH * fit(entry.path, term)),
    );
    const sum = fits.reduce((total, value, at) => total + value * (rarities[at] ?? 0), 0);
    const spare = termsIn(entry.name).filter((term) => !terms.includes(term)).length;
    const score =
      (sum * weight * (WEIGHT_BY_DISTANCE[query.index.roles.distance(entry.path)] ?? 1)) / (1 + 0.07 * spare);
    return { ...entry, score: Math.round(score * 100) / 100 };
  });
  scored.sort((a, b) => b.score - a.score || compareText(a.path, b.path) || a.line - b.line);
  const matches = cut(scored, limit).map((hit) => ({ ...hit, ...query.locate(hit.path) }));
  return { query: words, matches, ...totals(scored.length, limit) };
}

/** Ranks declarations, Markdown headings and endpoints by the words in and around their names. */
export async function searchCode(project: Project, words: string, options: SearchOptions = {}): Promise<SearchResult> {
  return search(await openQuery(project), words, options);
}
