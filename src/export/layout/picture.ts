import { clip } from "../../platform/text.js";
import { folded, inRows, layered, moved, spanOf, type Arrangement, type Spacing } from "./arrange.js";
import { groupsOf, sharedPrefix, type Member } from "./groups.js";
import type { Box, Link, Picture, Size } from "./model.js";
import { bundle } from "./outline.js";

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

const LONGEST_LABEL = 30;

function boxOf(id: string, text: string, style: Style): Box {
  const label = clip(text, LONGEST_LABEL);
  return { id, label, x: 0, y: 0, ...style.sizeOf(label) };
}

function insideOf(label: string, members: Member[], links: Link[], style: Style): Arrangement {
  const prefix = sharedPrefix(label, members);
  const boxes = members.map(({ id }) => boxOf(id, (id.startsWith(prefix) && id.slice(prefix.length)) || id, style));
  const width = Math.max(...boxes.map((box) => box.width));
  const grid = inRows(
    boxes.map((box) => ({ ...box, width })),
    style.cellGap,
  );
  if (links.length < members.length / 2) return grid;
  const layers = layered(boxes, links, style.inner);
  return spanOf(layers) <= 1.5 * spanOf(grid) ? layers : grid;
}

/** Lays out modules and the links between them. The same input gives the same picture. */
export function drawPicture(modules: Member[], relations: Link[], style: Style): Picture {
  const known = new Set(modules.map(({ id }) => id));
  const links = bundle(relations.filter(({ from, to }) => known.has(from) && known.has(to)));
  const groups = [...groupsOf(modules)];
  const homes = new Map(groups.flatMap(([label, members]) => members.map(({ id }) => [id, `/${label}`] as const)));
  const unit = (id: string): string => homes.get(id) ?? id;

  const insides = new Map<string, Arrangement>();
  const frames = groups.map(([label, members]): Box => {
    const box = boxOf(`/${label}`, label.length > LONGEST_LABEL ? `…${label.slice(2 - LONGEST_LABEL)}` : label, style);
    const own = links.filter(({ from, to }) => unit(from) === box.id && unit(to) === box.id);
    const inside = insideOf(label, members, own, style);
    insides.set(box.id, inside);
    const width = Math.max(inside.width + 2 * style.padding, box.width);
    return { ...box, width, height: inside.height + style.title + style.padding };
  });
  const alone = modules.filter(({ id }) => !homes.has(id)).map(({ id }) => boxOf(id, id, style));
  const between = bundle(links.map((link) => ({ ...link, from: unit(link.from), to: unit(link.to) })));

  const layers = layered([...frames, ...alone], between, style.outer);
  const rows = folded(layers, style.outer);
  const top = spanOf(layers) <= Math.max(style.screen, 1.6 * spanOf(rows)) ? layers : rows;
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
