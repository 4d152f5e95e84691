// The page's data, which never changes, and look-ups made from it once.
import type { FactScope, Foreign, Relation } from "../../context/model.js";
import type { Doubt } from "../../drift/model.js";
import type { Edge } from "../../graph/edges.js";
import { groupBy } from "../../platform/order.js";
import { endsOf, type Ends } from "../arrows.js";
import type { ViewData } from "../view/model.js";
import { proposedModules, proposedRelations } from "../view/proposed.js";
import { ENGLISH } from "./labels/en.js";
import { CHINESE } from "./labels/zh-cn.js";

export const data = JSON.parse(document.getElementById("cmap-view-data")?.textContent ?? "") as ViewData;

export const t = data.lang === "zh-CN" ? CHINESE : ENGLISH;

export const projectName = data.context.name ?? t.unnamed;

export const docs = new Map(data.context.modules.map((module) => [module.id, module]));
export const pages = new Map(data.pages.map((page) => [page.id, page]));
export const boxes = new Map([...data.picture.nodes, ...data.picture.groups].map((box) => [box.id, box]));
export const freshness = new Map(data.freshness?.map((entry) => [entry.module, entry]));
export const candidates = data.inbox?.candidates ?? [];
export const candidatesByModule = groupBy(candidates, ({ module }) => module ?? "");

export const proposed = new Map(proposedModules(data.inbox).map((module) => [module.id, module]));

/** What another memory says of its whole project holds here only in its folder. */
function bounded<T extends FactScope & Foreign>(one: T, isProjectWide: boolean): T {
  return isProjectWide && one.within && one.appliesTo.length === 0 ? { ...one, appliesTo: [one.within] } : one;
}

export const facts = data.facts.map((fact) => bounded(fact, fact.module === undefined));

/** Under "" are those of the whole project. */
export const factsByModule = groupBy(facts, ({ module }) => module ?? "");

/** Newest first. */
export const decisions = data.context.decisions
  .map((decision, at) => ({ ...bounded(decision, decision.wholeProject), body: data.decisionBodies[at] ?? [] }))
  .reverse();

const doubtsByFact = groupBy(data.doubts, ({ path, fact }) => `${path} ${fact}`);

export function doubtsOn({ path, id }: { path: string; id: string }): Doubt[] {
  return doubtsByFact.get(`${path} ${id}`) ?? [];
}

/** A relation as it is drawn: from the user to the used. */
export interface Arrow extends Ends {
  stated: Edge & Pick<Relation, "produces">;
  candidate: boolean;
}

function arrowsOf(edges: Edge[], candidate: boolean): Arrow[] {
  return edges
    .filter(({ from, to }) => from !== to && boxes.has(from) && boxes.has(to))
    .map((stated) => ({ ...endsOf(stated), stated, candidate }));
}

export const reviewedArrows = arrowsOf(
  data.context.modules.flatMap(({ id, relations }) => relations.map((one) => ({ ...one, from: id, to: one.target }))),
  false,
);
export const arrows = [...reviewedArrows, ...arrowsOf(proposedRelations(data.inbox), true)];
