import { FORBIDDEN_RELATION } from "../../context/model.js";
import type { Edge } from "../../graph/edges.js";
import { clip } from "../../platform/text.js";
import { endsOf, LOOSE_RELATION } from "../arrows.js";
import { ASPECT, inRows, layered, moved, spanOf, wrappedIntoRows, type Arrangement, type Spacing } from "./arrange.js";
import { bundle } from "./essential-links.js";
import { groupsOf, sharedPrefix, type Member } from "./groups.js";
import type { Box, Link, Picture, Size } from "./model.js";

/** The measures of one kind of drawing. */
export interface Style {
  sizeOf(label: string): Size;
  outer: Spacing;
  inner: Spacing;
  /** Between the cells of a group that is drawn as a grid. */
  cellGap: number;
  padding: number;
  /** The room for a group's label. */
  title: number;
  /** A picture of up to this width reads well, however loose it is. */
  screen: number;
}

type Relation = Edge & { candidate?: boolean };

const LONGEST_LABEL = 30;
/** Layers say more than rows, and may take this much more room. */
const ROOM_FOR_LAYERS = 1.6;

function boxOf(id: string, text: string, style: Style): Box {
  const label = clip(text, LONGEST_LABEL);
  return { id, label, x: 0, y: 0, ...style.sizeOf(label) };
}

function shortFolder(label: string): string {
  const shorter = label.replace(/^(…\/)?[^/]+\/(?=.)/, "…/");
  return label.length <= LONGEST_LABEL || shorter === label ? label : shortFolder(shorter);
}

function insideOf(label: string, members: Member[], links: Link[], style: Style, aspect: number): Arrangement {
  const prefix = sharedPrefix(label, members);
  const boxes = members.map(({ id }) => boxOf(id, (id.startsWith(prefix) && id.slice(prefix.length)) || id, style));
  const width = Math.max(...boxes.map((box) => box.width));
  const grid = inRows(
    boxes.map((box) => ({ ...box, width })),
    style.cellGap,
    style.cellGap,
    aspect,
  );
  if (links.length < members.length - 1) return grid;
  const layers = layered(boxes, links, style.inner);
  return layers.width * layers.height <= 1.8 * grid.width * grid.height ? layers : grid;
}

/** `related_to` has no direction, so it places only the modules that nothing else does. */
function placingRelations(relations: Relation[]): Relation[] {
  const stated = relations.filter(({ type }) => type !== FORBIDDEN_RELATION);
  const placed = new Set(stated.flatMap(({ from, to, type }) => (type === LOOSE_RELATION ? [] : [from, to])));
  return stated.filter(({ from, to, type }) => type !== LOOSE_RELATION || !placed.has(from) || !placed.has(to));
}

/** In layers if they can be read, with fewer links if that helps, and else in rows. */
function outsideOf(boxes: Box[], links: Link[], { outer, screen }: Style): Arrangement {
  const room = Math.max(screen, ROOM_FOR_LAYERS * spanOf(inRows(boxes, outer.gap, outer.step)));
  const layers = layered(boxes, links, outer);
  if (spanOf(layers) <= room) return layers;
  const tree = layered(boxes, links, outer, { tree: true });
  return spanOf(tree) <= room ? tree : wrappedIntoRows(tree, outer);
}

/** `aspect` is the shape to give each group. */
function compose(modules: Member[], links: Link[], style: Style, aspect: number): Picture {
  const groups = [...groupsOf(modules)];
  const homes = new Map(groups.flatMap(([label, members]) => members.map(({ id }) => [id, `/${label}`] as const)));
  const unit = (id: string): string => homes.get(id) ?? id;

  const insides = new Map<string, Arrangement>();
  const frames = groups.map(([label, members]): Box => {
    const box = boxOf(`/${label}`, shortFolder(label), style);
    const own = links.filter(({ from, to }) => unit(from) === box.id && unit(to) === box.id);
    const inside = insideOf(label, members, own, style, aspect);
    insides.set(box.id, inside);
    const width = Math.max(inside.width + 2 * style.padding, box.width);
    return { ...box, width, height: inside.height + style.title + style.padding };
  });
  const alone = modules.filter(({ id }) => !homes.has(id)).map(({ id }) => boxOf(id, id, style));
  const between = bundle(links.map((link) => ({ ...link, from: unit(link.from), to: unit(link.to) })));

  const top = outsideOf([...frames, ...alone], between, style);
  const parts = top.boxes.map((box) => {
    const inside = insides.get(box.id);
    if (!inside) return { boxes: [box], links: [] };
    return moved(inside, box.x + Math.round((box.width - inside.width) / 2), box.y + style.title);
  });
  return {
    width: top.width,
    height: top.height,
    nodes: parts.flatMap(({ boxes }) => boxes),
    groups: top.boxes.filter(({ id }) => insides.has(id)),
    links: [...top.links, ...parts.flatMap((part) => part.links)],
  };
}

/** Lays out modules and their relations. The same input gives the same picture. */
export function drawPicture(modules: Member[], relations: Relation[], style: Style): Picture {
  const known = new Set(modules.map(({ id }) => id));
  const stated = relations.filter(({ from, to }) => known.has(from) && known.has(to));
  const links = bundle(
    placingRelations(stated).map((edge) => ({ ...endsOf(edge), count: 1, candidate: edge.candidate })),
  );
  const square = compose(modules, links, style, ASPECT);
  if (square.groups.length === 0) return square;
  // Flat groups suit a picture with many layers.
  const flat = compose(modules, links, style, 4 * ASPECT);
  const cost = (picture: Picture): number => spanOf(picture) * (picture.links[0]?.axis ? 1 : ROOM_FOR_LAYERS);
  return cost(flat) < cost(square) ? flat : square;
}
