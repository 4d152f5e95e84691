import { normaliseFact } from "../context/fact-id.js";
import { findModule } from "../context/lookup.js";
import { FORBIDDEN_RELATION, type Context, type ModuleDoc } from "../context/model.js";
import { statementsOf, type Statement } from "../context/statements.js";
import { groupBy, unique } from "../platform/order.js";
import { termsOf } from "../platform/terms.js";
import { clip } from "../platform/text.js";
import { modulesNeededBy, type Change, type ChangeOf, type ProposedRelation, type FactChange } from "./change.js";

/** Something the docs say that bears on a candidate. */
export interface Overlap {
  verdict: "repeats" | "contradicts" | "replaces";
  message: string;
  path: string;
  line?: number;
}

const NEGATION = /\b(not|never|no|without|avoid|cannot)\b|n['’]t\b|[不勿别禁]/gi;
/** The share of their words that two wordings of one thing have in common. */
const ALIKE = 0.6;

/** Finds the modules that already hold an alias or a path. Another module's id counts as an alias of it. */
function claimFinder(context: Context, what: "alias" | "path"): (module: string, items: string[]) => Overlap[] {
  const same = what === "alias" ? normaliseFact : (path: string): string => path;
  const claims = context.modules.flatMap((doc) =>
    (what === "path" ? doc.paths : unique([...doc.aliases, doc.id])).map((item) => ({ doc, item })),
  );
  const holders = groupBy(claims, ({ item }) => same(item));
  return (module, items) => {
    const own = findModule(context, module);
    return unique(items.map(same))
      .flatMap((key) => holders.get(key) ?? [])
      .filter(({ doc, item }) => what === "path" || doc !== own || doc.aliases.includes(item))
      .map(({ doc, item }) => ({
        verdict: doc === own ? "repeats" : "contradicts",
        message: `${doc.id} has the ${what} "${item}"`,
        path: doc.docPath,
      }));
  };
}

/** A relation as an arrow from the module that depends to the one depended on, where it means that. */
function arrowOf(from: string, { type, target }: ProposedRelation): { type: string; from: string; to: string } {
  return type === "used_by" ? { type: "depends_on", from: target, to: from } : { type, from, to: target };
}

function relationOverlaps(context: Context, { module, relations }: ChangeOf<"relation">): Overlap[] {
  return relations.flatMap((relation) => {
    const mine = arrowOf(module, relation);
    const ends = [module, relation.target].flatMap((id): ModuleDoc | [] => findModule(context, id) ?? []);
    return ends.flatMap((doc) =>
      doc.relations.flatMap((held): Overlap[] => {
        const theirs = arrowOf(doc.id, held);
        const along = mine.from === theirs.from && mine.to === theirs.to;
        const against = mine.from === theirs.to && mine.to === theirs.from;
        const types = [mine.type, theirs.type];
        const forbids = along && types.includes(FORBIDDEN_RELATION) && types.includes("depends_on");
        const reverses = against && types.every((type) => type === "depends_on");
        if (!forbids && !reverses && !(along && mine.type === theirs.type)) return [];
        const message = `${doc.id} ${held.type} ${held.target}`;
        return [
          { verdict: forbids || reverses ? "contradicts" : "repeats", message, path: doc.docPath, line: held.line },
        ];
      }),
    );
  });
}

export interface Words {
  terms: Set<string>;
  negated: boolean;
}

/** Whether two wordings are of one thing, which one of them may deny. */
export function areAlike(a: Words, b: Words): boolean {
  const shared = [...a.terms].filter((term) => b.terms.has(term)).length;
  return shared > 0 && shared >= ALIKE * Math.max(a.terms.size, b.terms.size);
}

export function wordsOf(text: string): Words {
  const terms = new Set(termsOf(text.replace(NEGATION, " ").replace(/\balways\b/gi, " ")));
  return { terms, negated: text.search(NEGATION) >= 0 };
}

function about({ kind, id, text, path, line }: Statement, verdict: Overlap["verdict"]): Overlap {
  return { verdict, message: `${kind} ${id}: ${clip(text, 160)}`, path, line };
}

/** Finds what a change repeats or contradicts. Prose is compared by its words, so this is a hint and no proof. */
export function overlapFinder(context: Context): (change: Change) => Overlap[] {
  const statements = statementsOf(context).map((statement) => ({ statement, ...wordsOf(statement.text) }));
  const [aliasOverlaps, pathOverlaps] = [claimFinder(context, "alias"), claimFinder(context, "path")];
  const near = (change: Change): typeof statements => {
    const modules = modulesNeededBy(change);
    return statements.filter(
      ({ statement: one }) => !modules.length || !one.modules.length || one.modules.some((id) => modules.includes(id)),
    );
  };

  function proseOverlaps(change: FactChange): Overlap[] {
    const mine = wordsOf(change.text);
    return near(change).flatMap(({ statement, terms, negated }) => {
      if (change.kind === "decision" && change.supersedes?.includes(statement.id))
        return [about(statement, "replaces")];
      if (statement.kind === "verify" || !areAlike(mine, { terms, negated })) return [];
      return [about(statement, negated === mine.negated ? "repeats" : "contradicts")];
    });
  }

  return (change) => {
    switch (change.kind) {
      case "module":
        return [...pathOverlaps(change.module, change.paths), ...aliasOverlaps(change.module, change.aliases ?? [])];
      case "path":
        return pathOverlaps(change.module, change.paths);
      case "alias":
        return aliasOverlaps(change.module, change.aliases);
      case "relation":
        return relationOverlaps(context, change);
      case "verify":
        return near(change).flatMap(({ statement }) =>
          statement.text === change.command ? about(statement, "repeats") : [],
        );
      case "constraint":
      case "trap":
      case "decision":
        return proseOverlaps(change);
      default:
        return [];
    }
  };
}
