import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { addressOf } from "../../address.js";
import type { Point } from "../../layout/model.js";
import { boxes, data, t, type Arrow } from "../data.js";
import { Icon } from "../parts.js";
import { mountCamera, PHONE_SCALE, type Camera } from "./camera.js";
import { Arrowheads, Groups, Node, Regions, Strokes } from "./drawing.js";
import { nextToward } from "./geometry.js";
import { restingStrokes, strokesAround } from "./scene.js";

interface GraphProps {
  /** The relations that pass the filter. */
  arrows: Arrow[];
  /** Draw each of them at rest, in place of the outline. */
  everyArrow: boolean;
  selected?: string;
  /** The modules that stand out. With any, the others fade. */
  roles: Map<string, string>;
}

const { picture } = data;
/** A thumbnail of a picture wider than this cannot be read. */
const DISTANT = 1900;
const ZOOM_STEP = 1.35;
const WAYS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function nodeAt({ target }: Event): string | undefined {
  return (target as Element).closest<SVGElement>(".node")?.dataset.id;
}

export function Graph({ arrows, everyArrow, selected, roles }: GraphProps): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const camera = useRef<Camera | undefined>(undefined);
  const [pointed, setPointed] = useState<string>();
  const traced = selected ?? pointed;
  const lead = selected ?? [...roles.keys()][0];

  useLayoutEffect(() => {
    camera.current = svg.current ? mountCamera(svg.current, picture) : undefined;
    return () => camera.current?.stop();
  }, []);

  useLayoutEffect(() => {
    const box = boxes.get(lead ?? "");
    if (box) camera.current?.reveal(box);
  }, [lead]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [way, here] = [WAYS[event.key], boxes.get(nodeAt(event) ?? "")];
    const next = way && here && nextToward(here, way, picture.nodes);
    if (way) event.preventDefault();
    if (next) {
      camera.current?.reveal(next);
      svg.current?.querySelectorAll<SVGElement>(".node")[picture.nodes.indexOf(next)]?.focus({ preventScroll: true });
    }
    if (event.key === "+" || event.key === "=") camera.current?.zoomBy(ZOOM_STEP);
    if (event.key === "-") camera.current?.zoomBy(1 / ZOOM_STEP);
    if (event.key === "0") camera.current?.fit();
    if (event.key === "Escape") location.hash = addressOf("map");
  }

  // Pointing changes only the traced arrows; these two can be thousands of elements.
  const resting = useMemo(
    () => <Strokes class="resting" strokes={restingStrokes(everyArrow ? arrows : undefined)} />,
    [arrows, everyArrow],
  );
  const nodes = useMemo(() => {
    const entry = lead ?? picture.nodes[0]?.id;
    return picture.nodes.map((box) => (
      <Node key={box.id} box={box} role={roles.get(box.id)} tabIndex={box.id === entry ? 0 : -1} />
    ));
  }, [roles, lead]);

  return (
    <div class="stage">
      <svg
        ref={svg}
        class={`graph ${roles.size > 0 ? "focused" : ""} ${traced ? "traced" : ""}`}
        role="group"
        aria-label={t.graph}
        onKeyDown={onKeyDown}
        onPointerOver={(event) => event.pointerType === "mouse" && setPointed(nodeAt(event))}
        onPointerLeave={() => setPointed(undefined)}
        onClick={(event) => {
          if (selected && nodeAt(event) === undefined) location.hash = addressOf("map");
        }}
      >
        <Arrowheads />
        <g class="world">
          <Groups />
          {resting}
          <Strokes class="tracing" strokes={traced ? strokesAround(traced, arrows) : []} />
          <g>{nodes}</g>
          <Regions />
        </g>
      </svg>
      <div class="zoom">
        <button type="button" aria-label={t.zoomIn} onClick={() => camera.current?.zoomBy(ZOOM_STEP)}>
          <Icon name="plus" />
        </button>
        <button type="button" aria-label={t.zoomOut} onClick={() => camera.current?.zoomBy(1 / ZOOM_STEP)}>
          <Icon name="minus" />
        </button>
        <button type="button" aria-label={t.fit} onClick={() => camera.current?.fit()}>
          <Icon name="fit" />
        </button>
      </div>
    </div>
  );
}

/** The whole picture, still, and without the bans, which need a legend. */
export function Thumbnail(): JSX.Element {
  const { width, height, nodes } = picture;
  const isDistant = Math.max(width, 1.4 * height) > DISTANT;
  return (
    <div class="thumbnail" role="group" aria-label={t.map} tabIndex={0}>
      <svg
        class="graph"
        data-distant={isDistant ? "" : undefined}
        // A bowed arrow can swing wider than the boxes.
        viewBox={`-40 -16 ${width + 80} ${height + 32}`}
        style={{ maxWidth: `${1.1 * (width + 80)}px`, "--readable": `${isDistant ? 0 : PHONE_SCALE * (width + 80)}px` }}
      >
        <Arrowheads />
        <Groups />
        <Strokes class="resting" strokes={restingStrokes().filter(({ tone }) => tone !== "forbidden")} />
        {nodes.map((box) => (
          <Node key={box.id} box={box} tabIndex={-1} />
        ))}
        <Regions />
      </svg>
    </div>
  );
}
