// Places boxes: in dagre's layers where these are compact, and else in rows that keep the layers' order.
import { groupBy } from "../../platform/order.js";
import { Graph, layout } from "./dagre.js";
import { essentialLinks } from "./essential-links.js";
import type { Box, Link, Point, Size } from "./model.js";

export interface Arrangement extends Size {
  boxes: Box[];
  links: Link[];
}

export interface Spacing {
  /** Between neighbours. */
  gap: number;
  /** Between layers. */
  step: number;
}

/** The shape of a screen, as width over height. */
export const ASPECT = 1.3;

/** How wide a screen-shaped frame must be to hold this. */
export function spanOf({ width, height }: Size, aspect = ASPECT): number {
  return Math.max(width, height * aspect);
}

function tightest(tries: Arrangement[], aspect = ASPECT): Arrangement {
  return tries.reduce((best, one) => (spanOf(one, aspect) < spanOf(best, aspect) ? one : best));
}

export function moved<T extends Pick<Arrangement, "boxes" | "links">>(part: T, dx: number, dy: number): T {
  return {
    ...part,
    boxes: part.boxes.map((box) => ({ ...box, x: box.x + dx, y: box.y + dy })),
    links: part.links.map((link) => ({ ...link, via: link.via?.map(([x, y]): Point => [x + dx, y + dy]) })),
  };
}

function inLayers(boxes: Box[], links: Link[], { gap, step }: Spacing, rankdir: "TB" | "LR"): Arrangement {
  const graph = new Graph();
  const frame = { rankdir, nodesep: gap, edgesep: gap / 2, ranksep: step, width: 0, height: 0 };
  graph.setGraph(frame);
  // dagre keeps nodes in plain objects, where an id such as `constructor` would go wrong.
  const keys = new Map(boxes.map(({ id }, at) => [id, `n${at}`]));
  const key = (id: string): string => keys.get(id) ?? "";
  const nodes = boxes.map((box) => ({ box, place: { width: box.width, height: box.height, x: 0, y: 0 } }));
  const edges = links.map((link) => ({ link, way: { points: [] as { x: number; y: number }[] } }));
  for (const { box, place } of nodes) graph.setNode(key(box.id), place);
  for (const { link, way } of edges) graph.setEdge(key(link.from), key(link.to), way);
  layout(graph);
  return {
    width: Math.ceil(frame.width),
    height: Math.ceil(frame.height),
    boxes: nodes.map(({ box, place }) => ({
      ...box,
      x: Math.round(place.x - box.width / 2),
      y: Math.round(place.y - box.height / 2),
    })),
    links: edges.map(({ link, way }) => ({
      ...link,
      axis: rankdir === "TB" ? "y" : "x",
      // Every other point of dagre's is a place for a label, between two layers.
      via: way.points
        .slice(1, -1)
        .filter((_, at) => at % 2 === 1)
        .map(({ x, y }): Point => [Math.round(x), Math.round(y)]),
    })),
  };
}

function wrapped(boxes: Box[], room: number, across: number, down: number): Arrangement {
  const rows: Box[][] = [];
  let used = Infinity;
  for (const box of boxes) {
    if (used + box.width > room) rows.push([]);
    used = (rows.at(-1)?.length ? used : 0) + box.width + across;
    rows.at(-1)?.push({ ...box, x: used - box.width - across });
  }
  let y = 0;
  const placed = rows.flatMap((row) => {
    const top = y;
    y += Math.max(...row.map(({ height }) => height)) + down;
    return row.map((box) => ({ ...box, y: top }));
  });
  const width = Math.max(0, ...placed.map((box) => box.x + box.width));
  return { width, height: Math.max(0, y - down), boxes: placed, links: [] };
}

/** The boxes in reading order, in rows of the length that best fills a frame of this shape. */
export function inRows(boxes: Box[], across: number, down = across, aspect = ASPECT): Arrangement {
  const area = boxes.reduce((sum, box) => sum + (box.width + across) * (box.height + down), 0);
  const tries = [0.7, 0.85, 1, 1.15, 1.3, 1.5].map((share) =>
    wrapped(boxes, share * Math.sqrt(area * aspect), across, down),
  );
  return tightest(tries, aspect);
}

function stacked(upper: Arrangement, lower: Arrangement, gap: number): Arrangement {
  const width = Math.max(upper.width, lower.width);
  const top = moved(upper, Math.round((width - upper.width) / 2), 0);
  const bottom = moved(lower, Math.round((width - lower.width) / 2), upper.height + gap);
  return { width, height: upper.height + gap + lower.height, boxes: [...top.boxes, ...bottom.boxes], links: top.links };
}

function beside(left: Arrangement, right: Arrangement, gap: number): Arrangement {
  const boxes = [...left.boxes, ...moved(right, left.width + gap, Math.max(0, left.height - right.height)).boxes];
  return {
    width: left.width + gap + right.width,
    height: Math.max(left.height, right.height),
    boxes,
    links: left.links,
  };
}

/** The most compact layering, downward or rightward. Boxes with no link stand apart. */
export function layered(boxes: Box[], links: Link[], spacing: Spacing, { tree = false } = {}): Arrangement {
  const outline = essentialLinks(
    boxes.map(({ id }) => id),
    links,
    tree,
  );
  const linked = new Set(outline.flatMap(({ from, to }) => [from, to]));
  const [joined, loose] = [boxes.filter(({ id }) => linked.has(id)), boxes.filter(({ id }) => !linked.has(id))];
  const { gap, step } = spacing;
  if (joined.length === 0) return inRows(loose, gap);
  const tries = (["TB", "LR"] as const).flatMap((direction) => {
    const layers = inLayers(joined, outline, spacing, direction);
    if (loose.length === 0) return [layers];
    const [row, column] = [wrapped(loose, layers.width, gap, gap), wrapped(loose, 0, gap, gap)];
    return [stacked(layers, row, step), beside(layers, column, step)];
  });
  return tightest(tries);
}

/** A layering that sprawls, wrapped into rows. Its links lose their ways. */
export function wrappedIntoRows({ boxes, links }: Arrangement, { gap, step }: Spacing): Arrangement {
  const middles = new Map(boxes.map((box) => [box.id, { x: box.x + box.width / 2, y: box.y + box.height / 2 }]));
  const [along, across] = links[0]?.axis === "x" ? (["x", "y"] as const) : (["y", "x"] as const);
  const gapOn = (axis: "x" | "y", a: Box, b: Box): number =>
    Math.trunc((middles.get(a.id)?.[axis] ?? 0) - (middles.get(b.id)?.[axis] ?? 0));
  const ordered = boxes.toSorted((a, b) => gapOn(along, a, b) || gapOn(across, a, b));
  const rows = inRows(ordered, gap, Math.round(step * 0.8));
  // Every other row runs backward, so that a chain never has to cross the picture.
  const snake = [...groupBy(rows.boxes, ({ y }) => y).values()].flatMap((row, at) =>
    at % 2 === 0 ? row : row.map((box) => ({ ...box, x: rows.width - box.x - box.width })),
  );
  return {
    ...rows,
    boxes: snake,
    links: links.map((link) => ({ ...link, axis: undefined, via: undefined })),
  };
}
