// Adds, rewrites and moves the constraints and traps of a doc, so that each keeps its meaning and its scope.
import { mapList, addToList } from "../../context/edit/front-matter.js";
import { type NewFact, appendItems, replaceItem } from "../../context/edit/markdown.js";
import { factId } from "../../context/fact-id.js";
import { HEADINGS, factKindOf } from "../../context/headings.js";
import { PATHS } from "../../context/layout.js";
import type { Fact, FactScope, Context, Decision } from "../../context/model.js";
import { listFacts } from "../../context/parse/facts.js";
import { isScoped, widened, scopeOf } from "../../context/scope.js";
import type { Statement } from "../../context/statements.js";
import { parseDocument } from "../../context/syntax/document.js";
import { type Ownership, holderOf, buildOwnership } from "../../graph/ownership.js";
import { groupBy, unique } from "../../platform/order.js";
import { normalisePath, isWithin } from "../../platform/paths.js";
import type { ChangeOf } from "../change.js";
import { atHome } from "../home.js";
import { type Target, docIfAny } from "../kinds/kind.js";
import { requirePaths } from "./additions.js";
import { editDoc } from "./doc.js";

type Addition = ChangeOf<Fact["kind"]>;
type Stated = Pick<Statement, "path" | "line" | "endLine" | "text" | "leadIn" | "leadInParagraph">;

function append(at: Target, kind: Fact["kind"], module: string | undefined, facts: NewFact[]): void {
  const path = docIfAny(at, module)?.docPath ?? PATHS.brief;
  editDoc(at.draft, path, (source) => appendItems(source, HEADINGS[kind], facts));
}

/** Removes a fact, and with it a lead-in or subheading that stood over nothing else. */
export function removeFact({ draft }: Pick<Target, "draft">, fact: Stated): void {
  editDoc(draft, fact.path, ({ text, path }) => {
    const { leadInParagraph: lead } = fact;
    const led = listFacts(parseDocument(text, path));
    const isLast = lead && led.filter((one) => one.leadInParagraph?.line === lead.line).length === 1;
    const lines = text.split("\n");
    let line = isLast ? lead.line : fact.line;
    const above = lines.slice(0, line - 1).findLastIndex((one) => one.trim());
    const below = lines.slice(fact.endLine).find((one) => one.trim()) ?? "# ";
    const depthOf = (heading = ""): number => /^(#+) /.exec(heading)?.[1]?.length ?? 0;
    const isEmptied = depthOf(below) > 0 && depthOf(below) <= depthOf(lines[above]);
    if (fact.leadIn && isEmptied && !factKindOf(lines[above]?.replace(/^#+ /, "") ?? "")) line = above + 1;
    return replaceItem(text, { line, endLine: fact.endLine });
  });
}

/** Gives a fact new words or a new scope. It stays in its place, unless its lead-in or its doc no longer fits. */
export function rewriteFact(
  at: Target,
  old: Stated & Pick<Fact, "kind" | "module">,
  { text, module, ...scope }: NewFact & { module?: string },
): void {
  const { leadIn = "" } = old;
  if (module === old.module && text.toLowerCase().startsWith(leadIn.toLowerCase()))
    return editDoc(at.draft, old.path, (source) => replaceItem(source.text, old, text.slice(leadIn.length), scope));
  removeFact(at, old);
  append(at, old.kind, module, [{ text, ...scope }]);
}

function factsIn(context: Context, kind: Fact["kind"]): Fact[] {
  return [context, ...context.modules].flatMap((doc) => doc[`${kind}s`]);
}

/** A scoped fact takes in any scope, and a fact of a whole module only what that module is given. */
function isTwin(known: Partial<FactScope> & { module?: string }, change: Addition): boolean {
  return known.module === change.module || (isScoped(known) && isScoped(change));
}

function homeFor(
  ownership: Ownership,
  known: { module?: string },
  change: Addition,
  scope: FactScope,
): string | undefined {
  return known.module === change.module ? known.module : holderOf(ownership, scope.appliesTo);
}

/** Adds constraints or traps to their module's doc, or to BRIEF.md. A text that is there already is widened. */
export async function addFacts(at: Target, kind: Fact["kind"], changes: Addition[]): Promise<void> {
  const ownership = buildOwnership(at.store.context.modules);
  // Another module's batch may have just added the same text, which matters only to a fact with a scope.
  const context = changes.some(isScoped) ? (await at.draft.store()).context : at.store.context;
  const known = groupBy(factsIn(context, kind), ({ id }) => id);
  const fresh = new Map<string, Addition[]>();
  for (const change of changes.map((one) => atHome({ ...one, module: docIfAny(at, one.module)?.id }, ownership))) {
    const id = factId(change.text);
    const findTwin = (facts: Fact[] = []): Fact | undefined =>
      facts.find((one) => one.id === id && isTwin(one, change));
    const old = findTwin(known.get(id)) && findTwin(factsIn((await at.draft.store()).context, kind));
    const twin = old ?? fresh.get(id)?.find((one) => isTwin(one, change));
    if (!twin) {
      fresh.set(id, [...(fresh.get(id) ?? []), change]);
      continue;
    }
    const scope = widened(scopeOf(twin), change);
    const wider = { text: twin.text, ...scope, module: homeFor(ownership, twin, change, scope) };
    if (!old) Object.assign(twin, wider);
    else if (JSON.stringify(scope) !== JSON.stringify(scopeOf(old))) rewriteFact(at, old, wider);
  }
  for (const [module, facts] of groupBy([...fresh.values()].flat(), (one) => one.module))
    append(at, kind, module, facts);
}

function moveDecision(at: Target, decision: Decision, moved: (path: string) => string, ownership: Ownership): void {
  const { path, modules, appliesTo } = decision;
  const owners = unique(appliesTo.flatMap((one) => holderOf(ownership, [moved(one)]) ?? []));
  editDoc(
    at.draft,
    path,
    (source) => mapList(source, ["applies_to"], (item) => moved(normalisePath(item))),
    (source) =>
      modules.length > 0
        ? addToList(
            source,
            ["modules"],
            owners.filter((id) => !modules.includes(id)),
          )
        : source.text,
  );
}

/** Points every scope within a path that has moved at its new place. A fact goes to the module that now holds it. */
export async function moveScope(at: Target, { path, replacement }: ChangeOf<"move-scope">): Promise<void> {
  requirePaths(at.draft.root, [replacement]);
  const moved = (one: string): string => (isWithin(one, path) ? replacement + one.slice(path.length) : one);
  const isMoved = ({ appliesTo }: FactScope): boolean => appliesTo.some((one) => isWithin(one, path));
  const { context } = await at.draft.store();
  const ownership = buildOwnership(context.modules);
  for (const decision of context.decisions.filter(isMoved)) moveDecision(at, decision, moved, ownership);
  const facts = [...factsIn(context, "constraint"), ...factsIn(context, "trap")].filter(isMoved);
  for (const { id, kind, path: doc } of facts) {
    // Each edit moves the lines of the others.
    const old = factsIn((await at.draft.store()).context, kind).find(
      (one) => one.id === id && one.path === doc && isMoved(one),
    );
    if (!old) continue;
    const appliesTo = unique(old.appliesTo.map(moved));
    rewriteFact(at, old, {
      ...scopeOf(old),
      text: old.text,
      appliesTo,
      module: holderOf(ownership, appliesTo) ?? old.module,
    });
  }
}
