import type { Context, ModuleDoc } from "../context/model.js";
import { groupBy, uniqueBy } from "../platform/order.js";
import { isFunctionWord, termsOf } from "../platform/terms.js";
import type { Territory } from "./ownership.js";
import { indexAliases, type Alias, type AliasIndex } from "./rank-aliases.js";
import { sharesOf } from "./rank-checkouts.js";
import { writeTable } from "./rank-table.js";

/** Where in a module's doc a term was found. */
export const FIELDS = ["name", "alias word", "tag", "path", "doc", "keyword"] as const;
export type Field = (typeof FIELDS)[number];

/** Plain JSON data. */
export interface RankIndex {
  /** The project's. */
  name?: string;
  /** `prior` is what a module gains, once a word has matched, for how often it changes. */
  modules: (Territory & { prior: number; checkout?: { name: string; share: number } })[];
  /** From a term to `module,field,weight` triples, with the weight in hundredths. */
  terms: string;
  aliases: AliasIndex;
}

const NOT_PROSE = /^(code paths|depends on|used by|read next)$/i;

interface Mention {
  term: string;
  field: Field;
  weight: number;
}

/** What the doc itself says, in keyword weights, for a term that no other module has. */
function saidBy(module: ModuleDoc, aliases: string[], purposes: string[]): Mention[] {
  const mentions = (field: Field, text: string, weigh: (count: number) => number): Mention[] =>
    [...groupBy(termsOf(text), (term) => term)].map(([term, all]) => ({ term, field, weight: weigh(all.length) }));
  const prose = module.sections.filter((section) => !NOT_PROSE.test(section.heading)).map((section) => section.text);
  const paths = module.paths.map((path) => path.replace(/\.\w+$/, ""));
  return [
    ...mentions("name", `${module.id} ${module.name}`, () => 2),
    ...mentions("alias word", aliases.join(" "), () => 1),
    ...mentions("tag", module.tags.join(" "), () => 4),
    ...mentions("path", paths.join(" "), (count) => (2 * count) / (count + 0.5)),
    ...mentions("doc", [module.purpose, ...purposes, ...prose].join("\n"), (count) => (4 * count) / (count + 1)),
  ];
}

function keywordsOf(module: ModuleDoc): Mention[] {
  const mentions = module.keywords.flatMap(({ word, weight }) =>
    termsOf(word).map((term): Mention => ({ term, field: "keyword", weight })),
  );
  return uniqueBy(
    mentions.sort((a, b) => b.weight - a.weight),
    (mention) => mention.term,
  );
}

/** Where work usually happens. Without a figure for any module, one that lists more paths stands for a busier one. */
function priorsOf(modules: ModuleDoc[]): number[] {
  const known = modules.flatMap((module) => module.activity ?? []);
  if (known.length === 0) return modules.map((module) => Math.log(Math.max(1, module.paths.length)));
  const usual = known.reduce((sum, activity) => sum + activity) / known.length;
  return modules.map((module) => 2.3 * Math.log(1 + (module.activity ?? usual) / 0.75));
}

function aliasesOf(context: Pick<Context, "modules" | "mapRows" | "routeRows">): Alias[] {
  const mapRows = groupBy(context.mapRows, (row) => row.module);
  return context.modules.flatMap((module, at) => {
    const own = [...module.aliases, ...(mapRows.get(module.id) ?? []).flatMap((row) => row.aliases)];
    const routes = context.routeRows.filter((row) => row.modules.includes(module.id)).flatMap((row) => row.words);
    const all = [...own.map((text): Alias => [at, "alias", text]), ...routes.map((text): Alias => [at, "route", text])];
    return uniqueBy(all, ([, , text]) => termsOf(text).join(" ") || text);
  });
}

/** A keyword's weight already says how rare it is; any other mention counts for less the more modules make it. */
function postingsOf(mentions: (Mention & { at: number })[], modules: number): string {
  const holders = new Set(mentions.filter(({ field }) => field !== "keyword").map(({ at }) => at)).size;
  const rarity = Math.log(1 + (modules + 1) / holders) / Math.log(modules + 2);
  const weighed = mentions.map((mention) => ({
    ...mention,
    weight: mention.weight * (mention.field === "keyword" ? 1 : rarity),
  }));
  const postings = [...groupBy(weighed, ({ at }) => at)].map(([at, same]) => {
    // They come in the order of FIELDS, so the first is the one that a reader would find most telling.
    return [at, FIELDS.indexOf(same[0].field), Math.ceil(100 * same.reduce((sum, { weight }) => sum + weight, 0))];
  });
  return postings.join();
}

/** Everything that {@link rankModules} needs of the canonical files. */
export function buildRankIndex({ name, modules: all, mapRows: rows, routeRows, isSideBySide }: Context): RankIndex {
  const context = { modules: all.filter(({ contextOnly }) => !contextOnly), mapRows: rows, routeRows };
  const aliases = aliasesOf(context);
  const aliasesByModule = groupBy(aliases, ([at]) => at);
  const mapRows = groupBy(context.mapRows, (row) => row.module);
  const mentions = context.modules.flatMap((module, at) => {
    const phrases = aliasesByModule.get(at)?.map(([, , text]) => text) ?? [];
    const purposes = mapRows.get(module.id)?.map((row) => row.purpose) ?? [];
    const all = [...saidBy(module, phrases, purposes), ...keywordsOf(module)];
    return all.filter(({ term }) => !isFunctionWord(term) && !/^\w$/.test(term)).map((mention) => ({ ...mention, at }));
  });
  const terms = [...groupBy(mentions, (mention) => mention.term)].map(([term, all]): [string, string] => [
    term,
    postingsOf(all, context.modules.length),
  ]);
  const priors = priorsOf(context.modules);
  const checkouts = isSideBySide ? sharesOf(context.modules, priors) : [];
  const modules = context.modules.map(({ id, origin, paths, exclude }, at) => ({
    id,
    origin,
    paths,
    exclude,
    checkout: checkouts[at],
    prior: Math.round(100 * (priors[at] ?? 0)) / 100,
  }));
  return { name, modules, terms: writeTable(terms), aliases: indexAliases(aliases) };
}
