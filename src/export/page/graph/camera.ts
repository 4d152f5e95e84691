// Pan and zoom. d3 moves the picture directly, so that dragging renders nothing.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from "d3-zoom";
import type { Box, Size } from "../../layout/model.js";
import { middleOf } from "./geometry.js";

export interface Camera {
  fit(): void;
  zoomBy(factor: number): void;
  /** Moves only if the box is out of sight or too small to read. */
  reveal(box: Box): void;
  stop(): void;
}

const MARGIN = 24;
const LARGEST_FIT = 1.35;
const READABLE = 0.5;
/** A phone starts no smaller than this, which gives labels 11 pixels, and the reader pans. */
export const PHONE_SCALE = 0.85;
const PHONE = matchMedia("(width < 900px)");

export function mountCamera(svg: SVGSVGElement, picture: Size): Camera {
  const surface = select(svg);
  let isFitted = true;
  const behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.03, 3])
    .clickDistance(4)
    .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      isFitted = false;
      svg.toggleAttribute("data-distant", transform.k < READABLE);
      surface.select(".world").attr("transform", transform.toString());
    });

  function centre([x, y]: [number, number], scale: number): void {
    const middle = zoomIdentity.translate(svg.clientWidth / 2, svg.clientHeight / 2);
    behaviour.transform(surface, middle.scale(scale).translate(-x, -y));
  }

  function fit(least = 0): void {
    const room = (side: number, size: number): number => Math.max(side - 2 * MARGIN, 1) / Math.max(size, 1);
    const scale = Math.min(room(svg.clientWidth, picture.width), room(svg.clientHeight, picture.height), LARGEST_FIT);
    const shownHeight = room(svg.clientHeight, 1) / least;
    centre([picture.width / 2, Math.min(picture.height, shownHeight) / 2], Math.max(scale, least));
    isFitted = true;
  }

  const start = (): void => fit(PHONE.matches ? PHONE_SCALE : 0);

  surface.call(behaviour);
  start();
  const resizing = new ResizeObserver(() => isFitted && start());
  resizing.observe(svg);
  return {
    fit: () => fit(),
    zoomBy: (factor) => behaviour.scaleBy(surface, factor),
    reveal(box) {
      const now = zoomTransform(svg);
      const [x, y] = now.apply(middleOf(box));
      const inSight = x > 0 && y > 0 && x < svg.clientWidth && y < svg.clientHeight;
      if (!inSight || now.k < READABLE) centre(middleOf(box), Math.max(now.k, PHONE_SCALE));
    },
    stop: () => resizing.disconnect(),
  };
}
