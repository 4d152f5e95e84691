import { FORBIDDEN_RELATION, type Context } from "../context/model.js";
import { sortedBy, unique } from "../platform/order.js";

export interface Edge {
  from: string;
  to: string;
  type: string;
  why?: string;
  impact?: string;
}

/** Relations whose source is what breaks when the target changes. */
const NEEDS_TARGET = new Set(["depends_on", "dispatches_to", "reads_from", "writes_to", "renders", "adapts"]);

export const edgeKey = ({ from, to, type }: Edge): string => `${from}\0${type}\0${to}`;

/** Every stated relation, in a fixed order. */
export function edgesOf(context: Context): Edge[] {
  const edges = context.modules.flatMap(({ id, relations }) =>
    relations.map(({ type, target, why, impact }) => ({ from: id, to: target, type, why, impact })),
  );
  return sortedBy(edges, edgeKey);
}

export function describeEdge({ from, type, to, why }: Edge): string {
  return `${from} ${type} ${to}${why ? `: ${why}` : ""}`;
}

/** The edges that routing may follow. */
export function followable(edges: Edge[]): Edge[] {
  return edges.filter(({ type }) => type !== FORBIDDEN_RELATION);
}

/** Who needs whom, whichever of the two docs says so. */
function needs(context: Context): { user: string; used: string }[] {
  return context.modules.flatMap(({ id, relations }) =>
    relations.flatMap(({ type, target }) => {
      if (type === "used_by") return [{ user: target, used: id }];
      return NEEDS_TARGET.has(type) ? [{ user: id, used: target }] : [];
    }),
  );
}

/** The modules that a change to `id` can break. */
export function dependentsOf(context: Context, id: string): string[] {
  return unique(needs(context).flatMap(({ user, used }) => (used === id && user !== id ? [user] : [])));
}

export function dependenciesOf(context: Context, id: string): string[] {
  return unique(needs(context).flatMap(({ user, used }) => (user === id && used !== id ? [used] : [])));
}

/** The modules of other memories that these need. Their constraints bind whoever uses them. */
export function dependenciesAcross(context: Context, ids: readonly string[]): string[] {
  if (!context.others) return [];
  const origins = new Map(context.modules.map(({ id, origin }) => [id, origin]));
  const isAcross = (user: string, used: string): boolean =>
    origins.has(used) && origins.get(used) !== origins.get(user);
  return unique(needs(context).flatMap(({ user, used }) => (ids.includes(user) && isAcross(user, used) ? used : [])));
}
