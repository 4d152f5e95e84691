import type { Context } from "../../context/model.js";
import type { Store } from "../../context/store.js";
import { joinedDoubts } from "../../drift/joined-doubts.js";
import type { Doubt } from "../../drift/model.js";
import { groupBy, unique, uniqueBy } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import type { FactIndex } from "./fact-index.js";
import { loadFactIndex } from "./load-index.js";
import type { Move } from "./match-places.js";
import { knownMoves, withNewPlace } from "./moves.js";
import { Selected, selectFacts, withoutLoaded, type Focus } from "./select.js";

/** The facts for a reader, with what the code has done to them. */
export interface Recalled {
  /** Best first. */
  facts: Selected[];
  /** Of these facts, of the modules at hand and of the whole project. */
  doubts: Doubt[];
}

export function factIndexOf(
  root: string,
  { context, revision }: Pick<Store, "context" | "revision">,
): Promise<FactIndex> {
  return loadFactIndex(root, "facts", revision, async () => (await import("./listed.js")).listFacts(context));
}

/** A fact whose file has gone, to no known place, may now be about any file of its module. */
function strayed(index: FactIndex, focus: Focus, doubted: Map<number, Doubt[]>, moves: Move[]): Selected[] {
  return [...doubted].flatMap(([at, own]) => {
    const { appliesTo, modules } = index.fact(at);
    const module = focus.modules?.find((id) => modules.includes(id));
    const isGone = own.some(
      ({ grade, source }) =>
        grade === "broken" &&
        appliesTo.some((path) => isWithin(path, source.path)) &&
        !moves.some(({ from }) => from === source.path),
    );
    return module !== undefined && isGone ? [new Selected(index, at, "module", 0, module)] : [];
  });
}

/** A fact on a symbol stays with the file that held it. Once the symbol is gone, only its doubt knows that file. */
function leftBehind(index: FactIndex, { files = [] }: Focus, doubted: Map<number, Doubt[]>): Selected[] {
  return [...doubted].flatMap(([at, own]) => {
    const { appliesTo, symbols } = index.fact(at);
    if (symbols.length === 0 || appliesTo.length > 0) return [];
    const selected = new Selected(index, at, "scoped", 0);
    const held = own.filter(({ reason }) => symbols.some((symbol) => reason.startsWith(`\`${symbol}\` `)));
    selected.files.push(
      ...unique(files.flatMap(({ path }) => (held.some(({ source }) => source.path === path) ? path : []))),
    );
    return selected.files.length > 0 ? [selected] : [];
  });
}

/** The modules that the facts are filed under. A busy file has thousands, which would take long to decode. */
function modulesOf(index: FactIndex, facts: Selected[]): string[] {
  const places = new Set(facts.map(({ at }) => at));
  return [...index.table("scoped"), ...index.table("general")].flatMap(([home, filed]) =>
    filed.some((at) => places.has(at)) ? home : [],
  );
}

/** Which names are held against the code. A hook cannot wait for git's history, nor at first for the code to be read. */
export type NamesChecked = "all" | "watched" | "none";

async function movesFor(root: string, index: FactIndex, { files = [] }: Focus, check: NamesChecked): Promise<Move[]> {
  if (files.length === 0 || index.table("paths").size === 0) return [];
  return check === "all" ? (await import("./find-moves.js")).findMoves(root, index) : knownMoves(root);
}

/** Selects the facts and marks those in doubt. */
export async function recall(
  project: Project,
  context: Context,
  index: FactIndex,
  focus: Focus,
  { check = "all" }: { check?: NamesChecked } = {},
): Promise<Recalled> {
  const moves = await movesFor(project.root, index, focus, check);
  const selected = selectFacts(index, { ...focus, moves });
  const others = modulesOf(
    index,
    selected.filter(({ isSpecific }) => isSpecific),
  );
  const modules = unique([...(focus.modules ?? []), ...(focus.across ?? []), ...others]);
  const asked = { modules, places: focus.places, history: check === "all" };
  const found = check === "none" ? [] : await joinedDoubts(project, context, asked);
  const doubts = found.map((doubt) => withNewPlace(doubt, moves));
  if (doubts.length === 0) return { facts: withoutLoaded(index, selected, focus), doubts };
  const byPlace = groupBy(doubts, ({ path, fact }) => `${path} ${fact}`);
  const doubted = new Map<number, Doubt[]>();
  index.column("places").forEach((place, at) => {
    const own = byPlace.get(place);
    if (own) doubted.set(at, own);
  });
  const scoped = selected.filter(({ relevance }) => relevance === "scoped");
  const facts = uniqueBy(
    [...scoped, ...leftBehind(index, focus, doubted), ...selected, ...strayed(index, focus, doubted, moves)],
    ({ at }) => String(at),
  );
  for (const one of facts) one.doubts = doubted.get(one.at) ?? [];
  return { facts: withoutLoaded(index, facts, focus), doubts };
}

/** The order in which a budget keeps facts: those in doubt, and then the best. */
export function inKeepingOrder(facts: Selected[]): Selected[] {
  const doubted = facts.filter(({ doubts }) => doubts.length > 0);
  return doubted.length > 0 ? doubted.concat(facts.filter(({ doubts }) => doubts.length === 0)) : facts;
}
