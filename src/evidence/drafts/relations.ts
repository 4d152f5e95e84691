// A module's strongest ties: what it imports, and what keeps changing with it.
import { buildOwnership, type Territory } from "../../graph/ownership.js";
import { memoize } from "../../platform/memo.js";
import { append, compareText, groupBy, unique, uniqueBy } from "../../platform/order.js";
import { clip, plural } from "../../platform/text.js";
import type { Commit } from "../history.js";
import type { Codebase } from "./codebase.js";

export interface RelatedModule extends Territory {
  relations?: readonly { type: string; target: string }[];
}

interface Tie {
  type: "depends_on" | "tests" | "related_to";
  target: string;
  why?: string;
  evidence: string[];
}

export interface RelationDraft {
  module: string;
  /** Strongest first. */
  relations: Omit<Tie, "evidence">[];
  evidence: string[];
}

interface Site {
  file: string;
  line: number;
  imported: string;
  target: string;
  typeOnly: boolean;
}

/** Routing follows relations, so a module that relates to everything puts everything in the brief. */
const MOST_IMPORTED = 5;
const MOST_COMPANIONS = 2;
const LEAST_SHARE_OF_STRONGEST = 0.1;
const LEAST_IMPORTS_FROM_ASIDE = 3;
const TYPE_WEIGHT = 0.4;
const CITED = 2;

const WIDEST_COMMIT = 12;
const LEAST_SHARED_COMMITS = 6;
const LEAST_CONFIDENCE = 0.2;
/** How much likelier than chance a module must be to change too, in the commits that change several. */
const LEAST_LIFT = 1.1;
const NEARLY_ALWAYS = 0.8;

function sitesOf(
  { index }: Codebase,
  files: string[],
  targets: Map<string, string | undefined>,
  module: string,
): Site[] {
  return files.flatMap((file) =>
    (index.files.get(file)?.imports ?? [])
      .filter(({ inTest }) => !inTest)
      .flatMap(({ paths, line, typeOnly }) =>
        uniqueBy(paths, (path) => targets.get(path) ?? "").flatMap((imported) => {
          const target = targets.get(imported);
          return target === undefined || target === module ? [] : [{ file, line, imported, target, typeOnly }];
        }),
      ),
  );
}

function importTies(sites: Site[], type: Tie["type"], leastImports: number): Tie[] {
  const ranked = [...groupBy(sites, ({ target }) => target)]
    .map(([target, all]) => {
      const values = all.filter(({ typeOnly }) => !typeOnly);
      return { target, all, values, strength: values.length + TYPE_WEIGHT * (all.length - values.length) };
    })
    .sort((a, b) => b.strength - a.strength || compareText(a.target, b.target));
  const least = LEAST_SHARE_OF_STRONGEST * (ranked[0]?.strength ?? 0);
  return ranked
    .filter(({ strength, all }) => strength >= least && all.length >= leastImports)
    .slice(0, MOST_IMPORTED)
    .map(({ target, all, values }) => {
      const isTypeOnly = values.length === 0;
      const count = `${plural(all.length, isTypeOnly ? "type-only import" : "import")} of ${target}`;
      const cited = (isTypeOnly ? all : values).slice(0, CITED);
      const evidence = cited.map(
        ({ file, line, imported }, at) => `${file}:${line} imports ${imported}${at === 0 ? ` (${count})` : ""}`,
      );
      return { type, target, why: isTypeOnly ? "type-only" : undefined, evidence };
    });
}

/** For each module, the others that its commits change far more often than chance, the closest first. */
function companions({ commits }: Codebase, owners: Map<string, string | undefined>): Map<string, Tie[]> {
  const modulesOf = new Map<Commit, string[]>();
  const commitsByModule = new Map<string, Commit[]>();
  for (const commit of commits) {
    const touched = commit.files.flatMap((file) => owners.get(file) ?? []);
    if (touched.length === 0 || touched.length > WIDEST_COMMIT) continue;
    modulesOf.set(commit, unique(touched));
    for (const module of unique(touched)) append(commitsByModule, module, commit);
  }
  const isJoint = (commit: Commit): boolean => (modulesOf.get(commit)?.length ?? 0) > 1;
  const joint = [...modulesOf.keys()].filter(isJoint).length;
  const chances = new Map([...commitsByModule].map(([module, own]) => [module, own.filter(isJoint).length / joint]));
  const tiesOf = (module: string, own: Commit[]): Tie[] => {
    const jointOwn = own.filter(isJoint).length;
    const pairs = own.flatMap((commit) => (modulesOf.get(commit) ?? []).map((target) => ({ target, commit })));
    return [...groupBy(pairs, ({ target }) => target)]
      .filter(([target, { length }]) => {
        const unlikely = Math.min(LEAST_LIFT * (chances.get(target) ?? 0), NEARLY_ALWAYS) * jointOwn;
        return target !== module && length >= Math.max(LEAST_SHARED_COMMITS, LEAST_CONFIDENCE * own.length, unlikely);
      })
      .sort(([a, first], [b, second]) => second.length - first.length || compareText(a, b))
      .map(([target, shared]) => {
        const [{ commit }] = shared;
        const record = `${target} changed in ${shared.length} of this module's ${plural(own.length, "commit")}`;
        const evidence = [`${record}, such as ${commit.hash.slice(0, 8)} ${clip(commit.subject, 72)}`];
        return { type: "related_to", target, why: "often changed together", evidence };
      });
  };
  return new Map([...commitsByModule].map(([module, own]) => [module, tiesOf(module, own)]));
}

/** The relations that each module lacks. A pair that the docs relate in any way, or forbid, is left as it is. */
export function draftRelations(codebase: Codebase, modules: readonly RelatedModule[]): RelationDraft[] {
  const ownerOf = memoize(buildOwnership(modules).ownerOf);
  const product = new Map(codebase.product.map((file) => [file, ownerOf(file)]));
  const byOwner = (files: string[]): Map<string | undefined, string[]> => groupBy(files, ownerOf);
  const [productOf, sourcesOf, testsOf] = [
    byOwner(codebase.product),
    byOwner(codebase.sources),
    byOwner(codebase.tests),
  ];
  // What a module's tests and scripts import is no dependency of it, unless they are all that it has.
  const filesOf = (id: string): string[] => productOf.get(id) ?? sourcesOf.get(id) ?? testsOf.get(id) ?? [];
  const together = companions(codebase, product);
  const sites = new Map(modules.map(({ id }) => [id, sitesOf(codebase, filesOf(id), product, id)]));
  const imports = (from: string, to: string): boolean => sites.get(from)?.some(({ target }) => target === to) ?? false;
  const relationsOf = new Map(modules.map(({ id, relations = [] }) => [id, relations]));
  const isSaid = (from: string, to: string): boolean =>
    [
      ...(relationsOf.get(from) ?? []).filter(({ target }) => target === to),
      ...(relationsOf.get(to) ?? []).filter(({ type, target }) => target === from && type === "used_by"),
    ].length > 0;

  return modules.flatMap(({ id }) => {
    const type = sourcesOf.has(id) ? "depends_on" : "tests";
    const imported = importTies(sites.get(id) ?? [], type, productOf.has(id) ? 1 : LEAST_IMPORTS_FROM_ASIDE);
    // An import, either way, already explains why two modules change together.
    const unexplained = (together.get(id) ?? []).filter(({ target }) => !imports(id, target) && !imports(target, id));
    const ties = [...imported, ...unexplained.slice(0, MOST_COMPANIONS)].filter(({ target }) => !isSaid(id, target));
    const relations = ties.map(({ type, target, why }) => ({ type, target, why }));
    return ties.length > 0 ? [{ module: id, relations, evidence: ties.flatMap((tie) => tie.evidence) }] : [];
  });
}
