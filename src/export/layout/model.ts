// The laid-out graph. Plain data in whole pixels, shared by the page and the Obsidian canvas.
import type { Ends } from "../arrows.js";

export type Point = [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  /** A module's id. That of a group starts with `/`, which no module's can. */
  id: string;
  label: string;
  x: number;
  y: number;
}

/** One or more relations between two boxes, from the user to the used. */
export interface Link extends Ends {
  count: number;
  /** Every relation behind it is unreviewed. */
  candidate?: boolean;
  /** Set where the layout found a way around the other boxes: the axis of its flow. */
  axis?: "x" | "y";
  /** The points that this way passes between its ends. */
  via?: Point[];
}

export interface Picture extends Size {
  nodes: Box[];
  groups: Box[];
  /** The outline: relations between groups are bundled, and those that a longer path implies are left out. */
  links: Link[];
}
