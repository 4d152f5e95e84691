import type { Edge } from "../graph/edges.js";

/** It says that two modules belong together, not that one uses the other. */
export const LOOSE_RELATION = "related_to";

export interface Ends {
  from: string;
  to: string;
}

/** A relation's ends as it is drawn, from the user to the used. Only `used_by` is stated the other way round. */
export function endsOf({ from, to, type }: Edge): Ends {
  return type === "used_by" ? { from: to, to: from } : { from, to };
}

/** What arrows with the same ends share. */
export function pairOf({ from, to }: Ends): string {
  return `${from}\0${to}`;
}
