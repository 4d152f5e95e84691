import { FORBIDDEN_RELATION } from "../../../context/model.js";
import { groupBy } from "../../../platform/order.js";
import { LOOSE_RELATION } from "../../arrows.js";
import type { Arrow } from "../data.js";

/** Modules by their number of steps away. */
export type Steps = Map<string, number>;

export function isForbidden({ stated }: Arrow): boolean {
  return stated.type === FORBIDDEN_RELATION;
}

/** What `start` reaches (`to`), or what reaches it (`from`). Only reviewed relations count. */
export function reachOf(start: string, arrows: Arrow[], end: "from" | "to"): Steps {
  const followed = arrows.filter((arrow) => !arrow.candidate && !isForbidden(arrow));
  const onward = groupBy(followed, (arrow) => arrow[end === "to" ? "from" : "to"]);
  const steps: Steps = new Map([[start, 0]]);
  for (const [id, count] of steps) {
    for (const arrow of onward.get(id) ?? []) {
      const isFollowed = count === 0 || arrow.stated.type !== LOOSE_RELATION;
      if (isFollowed && !steps.has(arrow[end])) steps.set(arrow[end], count + 1);
    }
  }
  steps.delete(start);
  return steps;
}

/** The modules one reviewed relation away. */
export function neighboursOf(id: string, arrows: Arrow[], end: "from" | "to"): string[] {
  const own = arrows.filter((arrow) => arrow[end === "to" ? "from" : "to"] === id);
  return [...reachOf(id, own, end).keys()];
}
