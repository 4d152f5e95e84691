// Which statements a change of exports puts in doubt. A new export puts none in doubt.
import { hasWord } from "../languages/holdings.js";
import { fingerprintsOf } from "../languages/versions.js";
import { sha256 } from "../platform/hash.js";
import { unique } from "../platform/order.js";
import { describeExports } from "./export-changes.js";
import { isDistinctive } from "./held-words.js";
import type { ExportChanges, Suspicion } from "./model.js";
import { ownKey, watchIn } from "./names.js";
import type { Watch, ReviewRecord } from "./records.js";
import type { Repository } from "./repository.js";
import { sectionId, type Scope, type Statement } from "./scopes.js";
import { compareExports, type Export } from "./surface.js";

type Difference = ReturnType<typeof compareExports>;

const namesOf = (exports: Export[]): string[] => unique(exports.map(({ name }) => name));

export function exportChanges({ removed, changed, added }: Difference): ExportChanges | undefined {
  if (removed.length + changed.length + added.length === 0) return undefined;
  return { removed: namesOf(removed), changed: namesOf(changed), added: namesOf(added) };
}

/** The key under which a record says that a statement was confirmed against a change of exports. */
export function exportsKey(statement: Pick<Statement, "id">): string {
  return ownKey({ statement, word: "(exports)" });
}

function wordsOf({ module }: Scope, { id, kind, text }: Statement): string {
  return kind === "prose" ? (module?.sections.find(({ heading }) => sectionId(heading) === id)?.text ?? "") : text;
}

/** The exports that a statement speaks of, where no other check of its names would tell. */
function bearingOn(
  scope: Scope,
  statement: Statement,
  watches: Map<string, Watch | undefined>,
  difference: Difference,
): Export[] {
  const { before, removed, changed } = difference;
  const { id, kind, appliesTo = [], symbols = [] } = statement;
  if (id === sectionId("Purpose") && scope.module?.purpose && removed.length > 1 && 2 * removed.length >= before.length)
    return removed;
  const sites = [...watches.values()].flatMap((watch) => watch?.symbols ?? []);
  const isWatched = ({ name, path }: Export): boolean =>
    sites.some((site) => site.symbol === name && site.path === path);
  // A list of a module's files or entry points is no claim about how they behave.
  const claim = kind !== "prose" || id === sectionId("Purpose") ? wordsOf(scope, statement) : "";
  const quoted = [...watches.keys()].join(" ");
  const isSaid = ({ name }: Export): boolean => isDistinctive(name) && hasWord(claim, name) && !hasWord(quoted, name);
  // A fact that names nothing in its file rests on all that the file offers.
  const restsOn = ({ path }: Export): boolean => symbols.length === 0 && sites.length === 0 && appliesTo.includes(path);
  return [
    ...removed.filter((one) => isSaid(one) || restsOn(one)),
    ...changed.filter((one) => isSaid(one) || (kind === "prose" && claim !== "" && isWatched(one))),
  ];
}

/** One finding for each fact or purpose that a removed export, or a new signature, bears on. */
export async function checkExports(
  repo: Repository,
  scope: Scope,
  record: ReviewRecord,
  difference: Difference,
): Promise<Suspicion[]> {
  const { removed, changed } = difference;
  if (removed.length + changed.length === 0) return [];
  const mentions = await repo.mentions(scope);
  return scope.statements.flatMap((statement): Suspicion | [] => {
    const own = mentions.filter((mention) => mention.statement === statement);
    const watches = new Map(own.map((mention) => [mention.word, watchIn(record, mention)]));
    const bearing = statement.kind === "verify" ? [] : bearingOn(scope, statement, watches, difference);
    const [first] = bearing;
    const state = sha256(bearing.map(({ name, print }) => `${name} ${print}`).join(), 12);
    if (!first || record.names.get(exportsKey(statement))?.seen === state) return [];
    const among = (some: Export[]): string[] => namesOf(some.filter((one) => bearing.includes(one)));
    const reason = `the exports of ${scope.module?.id} have changed`;
    const expected = removed.includes(first) ? undefined : first.print;
    return {
      grade: "changed",
      code: "exports-changed",
      scope,
      statement,
      line: statement.line,
      reason,
      message: `${reason}: ${describeExports({ removed: among(removed), changed: among(changed), added: [] }).join("; ")}`,
      source: { path: first.path, line: first.line ?? 1 },
      state,
      shownBy: async (text = "") =>
        (await fingerprintsOf(first.path, text, first.print)).surface().exports.find(({ name }) => name === first.name)
          ?.print === expected,
    };
  });
}
