import { FORBIDDEN_RELATION, type Context, type Decision, type Fact, type ModuleDoc } from "../../context/model.js";
import { scopeOf } from "../../context/scope.js";
import { excerpt } from "../../platform/redact.js";
import type { ListedFact } from "./model.js";

/** A decision's title and the gist of its text: what was decided, where the text has such a heading. */
function gistOf({ title, text }: Decision): string {
  const decided = /^(?:#+ |[-* ]{0,4})decision(?: outcome)?(?:[*: ]*\n+|[*: ]{2,})([^]*)/im.exec(text)?.[1] ?? text;
  const [first = "", next = ""] = decided
    .split(/\n\n+/)
    .filter((part) => !/^(#|\W*(status|date|modules?)\W*:)/i.test(part));
  // As in "Chosen: X, because", with the reasons listed below.
  const goesOn = !/[.!?。]$/.test(first) && /^([-*+]|\d+[.)]) /.test(next);
  const gist = excerpt(goesOn ? `${first} ${next}` : first, 240);
  const stem = title.replace(/[.…]$/, "");
  return gist.startsWith(stem) ? gist : gist ? `${stem}: ${gist}` : title;
}

export function listedDecision(decision: Decision): ListedFact {
  const { id, path, line, modules, wholeProject, title, origin, within } = decision;
  const topic = wholeProject || modules.length > 0 ? undefined : title;
  return {
    id,
    kind: "decision",
    text: gistOf(decision),
    path,
    line,
    modules,
    topic,
    ...scopeOf(decision),
    origin,
    within,
  };
}

function listedFact(fact: Fact): ListedFact {
  const { id, kind, text, path, line, module, origin, within } = fact;
  return {
    id,
    kind,
    text,
    path,
    line,
    modules: module === undefined ? [] : [module],
    ...scopeOf(fact),
    origin,
    within,
  };
}

/** Forbidden dependencies, worded as the constraints that they are. */
function forbiddenBy({ id, relations, docPath: path, origin, within }: ModuleDoc): ListedFact[] {
  return relations
    .filter(({ type }) => type === FORBIDDEN_RELATION)
    .map(({ type, target, why, line }) => {
      const text = `Must not depend on ${target}${why ? `: ${why}` : "."}`;
      return {
        id: `${type}:${target}`,
        kind: "constraint",
        text,
        path,
        line,
        modules: [id],
        ...scopeOf({}),
        origin,
        within,
      };
    });
}

/** Takes from each list in turn, so that a budget never leaves one kind of fact alone. */
function alternate<T>(...lists: T[][]): T[] {
  const turns = lists.flatMap((items) => items.map((item, turn) => ({ item, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

/** All that is in force, in the order in which facts that fit equally well are kept. */
export function listFacts(context: Context): ListedFact[] {
  const stated = ({ constraints, traps }: Context | ModuleDoc, forbidden: ListedFact[] = []): ListedFact[] =>
    alternate(constraints.map(listedFact), forbidden, traps.map(listedFact));
  return [
    ...context.modules.flatMap((module) => stated(module, forbiddenBy(module))),
    ...stated(context),
    ...context.decisions
      .filter(({ active }) => active)
      .reverse()
      .map(listedDecision),
  ];
}
