import type { Context, ModuleDoc, VerifyCommand } from "../context/model.js";
import { uniqueCommands } from "../platform/commands.js";
import { docWarnings } from "../platform/errors.js";
import { unique, uniqueBy } from "../platform/order.js";
import { edgesOf, followable, type Edge } from "./edges.js";
import { rankModules, type ModuleMatch, type RankIndex } from "./rank.js";

export interface RouteOptions {
  /** How many modules the context may hold, direct ones included. Default 6. It never changes a score. */
  maxContext?: number;
  /** Also take in modules that point at a direct one, and return the edges. */
  graph?: boolean;
}

type Named = Pick<ModuleDoc, "id" | "name" | "docPath" | "origin">;

export type DirectModule = ModuleMatch & Named;

export interface ContextModule extends Named {
  source: "direct" | "related";
  /** The stated relation that brought a related module in. */
  relation?: { from: string; to: string; type: string };
  verifyCommands: string[];
}

export interface Route {
  task: string;
  /** The modules that the task itself matched, best first. */
  modules: DirectModule[];
  /** The first three of those, then their neighbours. */
  contextModules: ContextModule[];
  lowConfidence: boolean;
  readFirst: string[];
  verifyCommands: string[];
  graphMode: boolean;
  /** With `graph`: the relations that touch a direct module of the context. */
  edges?: Edge[];
  warnings: string[];
}

const DIRECT_IN_CONTEXT = 3;

function contextModule({ id, name, docPath, origin, verifyCommands }: ModuleDoc, relation?: Edge): ContextModule {
  const source = relation ? "related" : "direct";
  return { id, name, docPath, origin, source, relation, verifyCommands: verifyCommands.map(({ command }) => command) };
}

/** The required commands for work in these modules: the project's, and those of the nested memories that hold them. */
export function requiredFor({ requiredCommands, modules }: Context, ids: readonly string[]): VerifyCommand[] {
  const isAtHand = (name: string): boolean => modules.some(({ id, origin }) => origin === name && ids.includes(id));
  return requiredCommands.filter(({ origin }) => origin === undefined || isAtHand(origin));
}

/** Routes a task on the canonical model alone. Pure: the review page runs it in a browser. */
export function routeTask(
  context: Context,
  index: RankIndex,
  task: string,
  { maxContext = 6, graph = false }: RouteOptions = {},
): Route {
  const docs = new Map(context.modules.map((module) => [module.id, module]));
  const { matches, lowConfidence } = rankModules(index, task);
  const modules = matches.flatMap(({ id, ...match }) => {
    const doc = docs.get(id);
    return doc ? [{ id, name: doc.name, docPath: doc.docPath, origin: doc.origin, ...match }] : [];
  });

  const direct = modules.slice(0, Math.min(DIRECT_IN_CONTEXT, maxContext)).map(({ id }) => id);
  const outgoing = direct.flatMap(
    (from) => docs.get(from)?.relations.map(({ target, type }) => ({ from, to: target, type })) ?? [],
  );
  const edges = graph
    ? edgesOf(context).filter(({ from, to }) => direct.includes(from) || direct.includes(to))
    : undefined;
  const reached: { id: string; relation?: ContextModule["relation"] }[] = [
    ...direct.map((id) => ({ id })),
    ...followable(outgoing).map((relation) => ({ id: relation.to, relation })),
    ...followable(edges ?? []).map(({ from, to, type }) => ({ id: from, relation: { from, to, type } })),
  ];
  const contextModules = uniqueBy(reached, ({ id }) => id)
    .flatMap(({ id, relation }) => {
      const doc = docs.get(id);
      return doc ? [contextModule(doc, relation)] : [];
    })
    .slice(0, maxContext);

  const pointedAt = context.routeRows
    .filter((row) => row.modules.some((id) => direct.includes(id)))
    .flatMap((row) => row.readFirst);
  const own = uniqueCommands(contextModules.flatMap((module) => module.verifyCommands));
  return {
    task,
    modules,
    contextModules,
    lowConfidence,
    readFirst: unique([...contextModules.map(({ docPath }) => docPath), ...pointedAt]),
    verifyCommands:
      own.length > 0 || modules.length === 0
        ? own
        : uniqueCommands(requiredFor(context, direct).map(({ command }) => command)),
    graphMode: graph,
    edges,
    warnings: docWarnings(context),
  };
}
