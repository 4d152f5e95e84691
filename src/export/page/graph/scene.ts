// Decides what is drawn, and in which colour, for a selection and a filter.
import { uniqueBy } from "../../../platform/order.js";
import { pairOf, type Ends } from "../../arrows.js";
import type { Box, Link } from "../../layout/model.js";
import { arrows as allArrows, boxes, data, type Arrow } from "../data.js";
import { along, between } from "./geometry.js";
import { isForbidden, reachOf } from "./reach.js";

export type Tone = "plain" | "out" | "in" | "forbidden" | "proposed";

export interface Stroke extends Link {
  path: string;
  tone: Tone;
}

/** Past this many, unreviewed arrows are bundled like the others. */
const MOST_SINGLE_CANDIDATES = 30;

/** Past this many arrows, looking for a way around the boxes is slow and gains little. */
const MOST_DETOURS = 80;

const ways = new Map(data.picture.links.map((link) => [pairOf(link), link]));

const pairs = new Set([...data.picture.links, ...allArrows.filter((arrow) => !isForbidden(arrow))].map(pairOf));

function pathOf(link: Ends, obstacles: Box[] = [], isBan = false): string {
  const [way, from, to] = [ways.get(pairOf(link)), boxes.get(link.from), boxes.get(link.to)];
  if (!from || !to) return "";
  if (isBan) return between(from, to, obstacles, (bow) => bow !== 0);
  const back = pairOf({ from: link.to, to: link.from });
  const side = link.from < link.to ? 1 : -1;
  if (way?.axis && (side > 0 || !ways.get(back)?.axis)) return along(from, to, way.axis, way.via);
  // Two opposite arrows keep to their own sides, or their dashes would merge into a line that looks reviewed.
  return between(from, to, obstacles, (bow) => !pairs.has(back) || bow * side > 0);
}

function strokesOf(arrows: Arrow[], toneOf: (arrow: Arrow) => Tone = () => "plain"): Stroke[] {
  const obstacles = arrows.length <= MOST_DETOURS ? data.picture.nodes : [];
  return uniqueBy(arrows, (arrow) => `${pairOf(arrow)}\0${arrow.candidate}${isForbidden(arrow)}`).map((arrow) => {
    const { from, to, candidate } = arrow;
    const tone = candidate ? "proposed" : isForbidden(arrow) ? "forbidden" : toneOf(arrow);
    // A ban often runs against a dependency, and must not paint it red.
    return { from, to, tone, path: pathOf(arrow, obstacles, isForbidden(arrow)), count: 1 };
  });
}

/** Whether the outline leaves any relation out, or bundles it. */
export const isOutlined = allArrows.some((arrow) => !isForbidden(arrow) && !ways.has(pairOf(arrow)));

/** The arrows at rest: the layout's outline, or else each of `arrows`. */
export function restingStrokes(arrows?: Arrow[]): Stroke[] {
  if (arrows) return strokesOf(arrows);
  const outline = data.picture.links.map((link): Stroke => {
    return { ...link, tone: link.candidate ? "proposed" : "plain", path: pathOf(link) };
  });
  const proposed = allArrows.filter((arrow) => arrow.candidate && !ways.has(pairOf(arrow)));
  const singles = [...allArrows.filter(isForbidden), ...(proposed.length <= MOST_SINGLE_CANDIDATES ? proposed : [])];
  return [...outline, ...strokesOf(singles)];
}

export function strokesAround(id: string, arrows: Arrow[]): Stroke[] {
  const own = arrows.filter(({ from, to }) => from === id || to === id);
  return strokesOf(own, ({ from }) => (from === id ? "out" : "in"));
}

/** A class for each module that a selection concerns. Nearer wins, and `both` marks a cycle. */
export function rolesAround(id: string, arrows: Arrow[]): Map<string, string> {
  const [reaches, reachedBy] = [reachOf(id, arrows, "to"), reachOf(id, arrows, "from")];
  const roles = new Map<string, string>();
  for (const { from, to } of arrows) if (from === id || to === id) roles.set(from, "near").set(to, "near");
  for (const other of [...reaches.keys(), ...reachedBy.keys()]) {
    const [out = Infinity, into = Infinity] = [reaches.get(other), reachedBy.get(other)];
    const role = out === 1 && into === 1 ? "both" : out <= into ? "out" : "in";
    roles.set(other, Math.min(out, into) === 1 ? role : `${role} far`);
  }
  return roles.set(id, "selected");
}
