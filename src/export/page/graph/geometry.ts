import type { Box, Point } from "../../layout/model.js";

export function middleOf({ x, y, width, height }: Box): Point {
  return [x + width / 2, y + height / 2];
}

/** A smooth path along the layout's points. */
export function along([first = [0, 0], ...rest]: Point[]): string {
  const bends = rest.slice(0, -1).map(([x, y], at) => {
    const [nextX, nextY] = rest[at + 1] ?? [x, y];
    return at === rest.length - 2 ? `Q${x} ${y} ${nextX} ${nextY}` : `Q${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
  });
  return `M${first.join(" ")}${bends.join("")}`;
}

/** A curve between the facing sides of two boxes. Its ends lean toward each other, so that arrows fan out. */
export function between(from: Box, to: Box): string {
  const [[fromX, fromY], [toX, toY]] = [middleOf(from), middleOf(to)];
  const [dx, dy] = [toX - fromX, toY - fromY];
  const [gapX, gapY] = [Math.abs(dx) - (from.width + to.width) / 2, Math.abs(dy) - (from.height + to.height) / 2];
  const lean = (offset: number, side: number): number => (0.4 * side * offset) / (Math.abs(offset) + 200);
  if (gapY > 0 && gapY * 2 > gapX) {
    const [x1, y1] = [fromX + lean(dx, from.width), fromY + (Math.sign(dy) * from.height) / 2];
    const [x2, y2] = [toX - lean(dx, to.width), toY - (Math.sign(dy) * to.height) / 2];
    return `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
  }
  const [x1, y1] = [fromX + (Math.sign(dx) * from.width) / 2, fromY + lean(dy, from.height)];
  const [x2, y2] = [toX - (Math.sign(dx) * to.width) / 2, toY - lean(dy, to.height)];
  // Within a row, a straight line would hide behind the boxes on its way.
  const bow = Math.abs(dy) < 8 && gapX > 60 ? -Math.sign(dx) * 36 : 0;
  return `M${x1} ${y1}C${(x1 + x2) / 2} ${y1 + bow} ${(x1 + x2) / 2} ${y2 + bow} ${x2} ${y2}`;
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
