import type { Box, Point } from "../../layout/model.js";

export function middleOf({ x, y, width, height }: Box): Point {
  return [x + width / 2, y + height / 2];
}

type Axis = "x" | "y";
type Curve = [Point, Point, Point, Point];

/** Sideways pulls to try, in order, until a curve clears the boxes on its way. */
const BOWS = [0, -30, 30, -55, 55, 80, -80, 120, -120, 170, -170, 230, -230];
const SAMPLES = Array.from({ length: 24 }, (_, at) => (at + 0.5) / 24);

/** Where an arrow meets the side of a box that faces a point. It leans toward the point, so that arrows fan out. */
function port(box: Box, [towardX, towardY]: Point, axis: Axis): Point {
  const [x, y] = middleOf(box);
  const [dx, dy] = [towardX - x, towardY - y];
  const lean = (offset: number, side: number): number => (0.45 * side * offset) / (Math.abs(offset) + 90);
  return axis === "y"
    ? [x + lean(dx, box.width), y + (Math.sign(dy) * box.height) / 2]
    : [x + (Math.sign(dx) * box.width) / 2, y + lean(dy, box.height)];
}

/** A curve that leaves and arrives along the axis, unless a bow pulls it aside. */
function curve([x1, y1]: Point, [x2, y2]: Point, axis: Axis, bow = 0): Curve {
  const pull = bow === 0 ? 0.5 : 0.2;
  const [dx, dy] = axis === "y" ? [0, (y2 - y1) * pull] : [(x2 - x1) * pull, 0];
  const [bowX, bowY] = axis === "y" ? [bow, 0] : [0, bow];
  // Ends that lean a little keep the arrowhead on its line where the layers are close.
  const [leanX, leanY] = axis === "y" ? [(x2 - x1) * 0.1, 0] : [0, (y2 - y1) * 0.1];
  return [
    [x1, y1],
    [x1 + dx + bowX + leanX, y1 + dy + bowY + leanY],
    [x2 - dx + bowX - leanX, y2 - dy + bowY - leanY],
    [x2, y2],
  ];
}

function pathThrough(curves: Curve[]): string {
  return `M${curves[0]?.[0].join(" ")}${curves.map(([, ...rest]) => `C${rest.flat().join(" ")}`).join("")}`;
}

/** A smooth path along the way that the layout found. */
export function along(from: Box, to: Box, axis: Axis, via: Point[] = []): string {
  const start = port(from, via[0] ?? middleOf(to), axis);
  const stops = [...via, port(to, via.at(-1) ?? middleOf(from), axis)];
  return pathThrough(stops.map((stop, at) => curve(stops[at - 1] ?? start, stop, axis)));
}

function crossings([a, b, c, d]: Curve, obstacles: Box[]): number {
  const points = SAMPLES.map((t) => {
    const at = (axis: 0 | 1): number =>
      (1 - t) ** 3 * a[axis] + 3 * (1 - t) ** 2 * t * b[axis] + 3 * (1 - t) * t ** 2 * c[axis] + t ** 3 * d[axis];
    return [at(0), at(1)] as const;
  });
  const isHit = (box: Box): boolean =>
    points.some(([x, y]) => x > box.x - 4 && x < box.x + box.width + 4 && y > box.y - 4 && y < box.y + box.height + 4);
  return obstacles.filter(isHit).length;
}

/** A curve between the facing sides of two boxes that passes behind few others, with a bow that is `allowed`. */
export function between(from: Box, to: Box, obstacles: Box[], allowed: (bow: number) => boolean): string {
  const [[fromX, fromY], [toX, toY]] = [middleOf(from), middleOf(to)];
  const gapX = Math.abs(toX - fromX) - (from.width + to.width) / 2;
  const gapY = Math.abs(toY - fromY) - (from.height + to.height) / 2;
  const axis = gapY > 0 && gapY * 4 > gapX ? "y" : "x";
  const [start, end] = [port(from, middleOf(to), axis), port(to, middleOf(from), axis)];
  const others = obstacles.filter((box) => box !== from && box !== to);
  let best = { way: curve(start, end, axis), cost: Infinity };
  for (const bow of BOWS.filter(allowed)) {
    const way = curve(start, end, axis, bow);
    const cost = crossings(way, others) + Math.abs(bow) / 300;
    if (cost < best.cost) best = { way, cost };
    if (cost < 1) break;
  }
  return pathThrough([best.way]);
}

/** The box that lies most nearly in a direction from `start`. */
export function nextToward(start: Box, [wayX, wayY]: Point, boxes: Box[]): Box | undefined {
  const [startX, startY] = middleOf(start);
  const ahead = boxes.flatMap((box) => {
    const [x, y] = middleOf(box);
    const forward = (x - startX) * wayX + (y - startY) * wayY;
    return forward > 1 ? [{ box, cost: forward + 2 * Math.abs((x - startX) * wayY + (y - startY) * wayX) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.box;
}
