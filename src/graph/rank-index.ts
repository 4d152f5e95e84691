import type { Context, ModuleDoc } from "../context/model.js";
import { groupBy, uniqueBy } from "../platform/order.js";
import { isFunctionWord, termsOf } from "../platform/terms.js";
import type { Territory } from "./ownership.js";
import { indexAliases, type Alias, type AliasIndex } from "./rank-aliases.js";
import { writeTable } from "./rank-table.js";

/** Where in a module's doc a term was found. */
export const FIELDS = ["name", "alias word", "tag", "path", "keyword", "doc"] as const;
type Field = (typeof FIELDS)[number];

/** Plain JSON data. */
export interface RankIndex {
  /** `prior` is what a module gains, once a word has matched, for how often it changes. */
  modules: (Territory & { prior: number })[];
  /** From a term to `module,field,weight` triples, with the weight in hundredths. */
  terms: string;
  aliases: AliasIndex;
}

const NOT_PROSE = /^(code paths|depends on|used by|read next)$/i;

function counts(text: string): [string, number][] {
  return [...groupBy(termsOf(text), (term) => term)].map(([term, all]) => [term, all.length]);
}

function strengths(
  module: ModuleDoc,
  aliases: string[],
  purposes: string[],
): Map<string, { field: Field; best: number; sum: number }> {
  const found = new Map<string, { field: Field; best: number; sum: number }>();
  function add(field: Field, text: string, weigh: (count: number) => number): void {
    for (const [term, count] of counts(text)) {
      if (isFunctionWord(term)) continue;
      const weight = weigh(count);
      const known = found.get(term) ?? { field, best: 0, sum: 0 };
      found.set(term, {
        field: weight > known.best ? field : known.field,
        best: Math.max(weight, known.best),
        sum: known.sum + weight,
      });
    }
  }
  const prose = module.sections.filter((section) => !NOT_PROSE.test(section.heading)).map((section) => section.text);
  add("name", `${module.id} ${module.name}`, () => 1);
  add("alias word", aliases.join(" "), () => 0.6);
  add("tag", module.tags.join(" "), () => 0.8);
  add("path", module.paths.map((path) => path.replace(/\.\w+$/, "")).join(" "), (count) => count / (count + 0.5));
  for (const { word, weight } of module.keywords) add("keyword", word, () => weight / 3);
  add("doc", [module.purpose, ...purposes, ...prose].join("\n"), (count) => (0.7 * count) / (count + 1.2));
  return found;
}

function aliasesOf(context: Context): Alias[] {
  const mapRows = groupBy(context.mapRows, (row) => row.module);
  return context.modules.flatMap((module, at) => {
    const own = [...module.aliases, ...(mapRows.get(module.id) ?? []).flatMap((row) => row.aliases)];
    const routes = context.routeRows.filter((row) => row.modules.includes(module.id)).flatMap((row) => row.words);
    const all = [...own.map((text): Alias => [at, "alias", text]), ...routes.map((text): Alias => [at, "route", text])];
    return uniqueBy(all, ([, , text]) => termsOf(text).join(" ") || text);
  });
}

/** Everything that {@link rankModules} needs of the canonical files. */
export function buildRankIndex(context: Context): RankIndex {
  const aliases = aliasesOf(context);
  const aliasesByModule = groupBy(aliases, ([at]) => at);
  const mapRows = groupBy(context.mapRows, (row) => row.module);
  const postings = context.modules.flatMap((module, at) => {
    const phrases = aliasesByModule.get(at)?.map(([, , text]) => text) ?? [];
    const purposes = mapRows.get(module.id)?.map((row) => row.purpose) ?? [];
    return [...strengths(module, phrases, purposes)].map(([term, found]) => ({ term, at, ...found }));
  });
  const terms = [...groupBy(postings, (posting) => posting.term)].map(([term, all]): [string, string] => {
    const rarity = Math.log(1 + (context.modules.length + 1) / all.length) / Math.log(context.modules.length + 2);
    return [term, all.map(({ at, field, sum }) => [at, FIELDS.indexOf(field), Math.ceil(400 * rarity * sum)]).join()];
  });
  const modules = context.modules.map(({ id, paths, exclude, activity }) => {
    const prior = Math.round(50 * Math.log(1 + Math.max(0, activity ?? 0))) / 100;
    return { id, paths, exclude, prior };
  });
  return { modules, terms: writeTable(terms), aliases: indexAliases(aliases) };
}
