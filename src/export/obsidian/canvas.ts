// The graph as a JSON Canvas, with a card for each module's note.
import { moduleNote } from "../../briefing/obsidian-link.js";
import { FORBIDDEN_RELATION, type Context } from "../../context/model.js";
import { edgesOf } from "../../graph/edges.js";
import { sha256 } from "../../platform/hash.js";
import { groupBy, unique } from "../../platform/order.js";
import { normalisePath } from "../../platform/paths.js";
import { endsOf, pairOf, type Ends } from "../arrows.js";
import type { Box } from "../layout/model.js";
import { drawPicture, type Style } from "../layout/picture.js";

const STYLE: Style = {
  sizeOf: () => ({ width: 320, height: 180 }),
  outer: { gap: 80, step: 160 },
  inner: { gap: 60, step: 100 },
  cellGap: 50,
  padding: 40,
  title: 60,
  screen: 6000,
};

/** Up to this many arrows for each card are all drawn; past it, the outline stands in. */
const LEGIBLE = 2;
const RED = "1";

function sidesOf(from: Box, to: Box): { fromSide: string; toSide: string } {
  if (to.y >= from.y + from.height) return { fromSide: "bottom", toSide: "top" };
  if (from.y >= to.y + to.height) return { fromSide: "top", toSide: "bottom" };
  return to.x > from.x ? { fromSide: "right", toSide: "left" } : { fromSide: "left", toSide: "right" };
}

/** `folder` is the notes' place in the vault, since a card names its file from the vault's root. */
export function canvasText(context: Context, folder: string): string {
  const stated = edgesOf(context).map((edge) => ({ ...edge, ...endsOf(edge) }));
  const picture = drawPicture(context.modules, edgesOf(context), STYLE);
  const boxes = new Map([...picture.groups, ...picture.nodes].map((box) => [box.id, box]));
  const frame = ({ id, x, y, width, height }: Box): object => ({ id: sha256(id, 16), x, y, width, height });
  const nodes = [
    ...picture.groups.map((box) => ({ ...frame(box), type: "group", label: box.label })),
    ...picture.nodes.map((box) => ({
      ...frame(box),
      type: "file",
      file: normalisePath(`${folder}/${moduleNote(box.id)}.md`),
    })),
  ];

  const pairs = groupBy(stated, pairOf);
  const forbidden = stated.filter(({ type }) => type === FORBIDDEN_RELATION);
  const drawn: Ends[] = pairs.size <= LEGIBLE * picture.nodes.length ? stated : [...picture.links, ...forbidden];
  const edges = [...groupBy(drawn, pairOf)].flatMap(([pair, [link]]) => {
    const [from, to] = [boxes.get(link.from), boxes.get(link.to)];
    if (!from || !to || from === to) return [];
    const types = unique(pairs.get(pair)?.map(({ type }) => type) ?? []);
    const label = types.filter((type) => type !== "depends_on" && type !== "used_by").join(", ") || undefined;
    const color = types.includes(FORBIDDEN_RELATION) ? RED : undefined;
    const ends = { fromNode: sha256(from.id, 16), toNode: sha256(to.id, 16) };
    return { id: sha256(pair, 16), ...ends, ...sidesOf(from, to), label, color };
  });
  return `${JSON.stringify({ nodes, edges }, null, "\t")}\n`;
}
