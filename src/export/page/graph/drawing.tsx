import type { JSX } from "preact";
import { nameOf } from "../../../platform/paths.js";
import { addressOf } from "../../address.js";
import type { Box } from "../../layout/model.js";
import { data, docs, freshness, pages, t } from "../data.js";
import type { Stroke, Tone } from "./scene.js";

const TONES: Tone[] = ["plain", "out", "in", "forbidden", "proposed"];

export function Arrowheads(): JSX.Element {
  return (
    <defs>
      {TONES.map((tone) => (
        <marker
          key={tone}
          id={`head-${tone}`}
          class={`tone-${tone}`}
          viewBox="0 0 10 10"
          refX="9.5"
          refY="5"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d={tone === "forbidden" ? "M7 0h3v10H7z" : "M0 .5L10 5 0 9.5z"} />
        </marker>
      ))}
    </defs>
  );
}

export function Strokes({ strokes, class: kind }: { strokes: Stroke[]; class: string }): JSX.Element {
  return (
    <g class={`strokes ${kind} ${strokes.length > 60 ? "many" : ""}`}>
      {strokes.map(({ from, to, path, tone, count }) => (
        <path
          key={`${from}\0${to}\0${tone}`}
          class={`stroke tone-${tone}`}
          d={path}
          data-from={from}
          data-to={to}
          stroke-width={Math.min(1.2 + 0.3 * Math.log2(count), 2.6)}
          marker-end={`url(#head-${tone})`}
        />
      ))}
    </g>
  );
}

export function Groups(): JSX.Element {
  return (
    <g>
      {data.picture.groups.map(({ id, label, x, y, width, height }) => (
        <g key={id} class="group">
          <rect x={x} y={y} width={width} height={height} rx="12" />
          <text x={x + 14} y={y + 21}>
            {label}
          </text>
        </g>
      ))}
    </g>
  );
}

/** The groups' names, large, for when the modules' own are too small to read. */
export function Regions(): JSX.Element {
  return (
    <g class="regions" aria-hidden="true">
      {data.picture.groups.map(({ id, label, x, y, width, height }) => {
        const name = nameOf(label.replace(/\/$/, ""));
        const size = Math.min((1.3 * width) / name.length, height / 2, 44);
        return (
          <text key={id} x={x + width / 2} y={y + height / 2} font-size={size}>
            {name}
          </text>
        );
      })}
    </g>
  );
}

export function Node({ box, role = "", tabIndex }: { box: Box; role?: string; tabIndex: number }): JSX.Element {
  const { id, label, x, y, width, height } = box;
  const grade = freshness.get(id)?.grade;
  const notes = [id, docs.has(id) ? pages.get(id)?.summary : t.proposed, grade && t.grades[grade]];
  return (
    <a
      class={`node ${role} ${docs.has(id) ? "" : "proposed"} ${grade ? `grade-${grade}` : ""}`}
      href={addressOf("map", id)}
      data-id={id}
      aria-label={id}
      aria-current={role === "selected" ? "true" : undefined}
      // SVG attributes are case-sensitive.
      {...{ tabindex: tabIndex }}
    >
      <title>{notes.filter(Boolean).join("\n")}</title>
      <rect x={x} y={y} width={width} height={height} rx="7" />
      {grade && <circle cx={x + 11} cy={y + height / 2} r="3.5" />}
      <text x={x + width / 2 + (grade ? 5 : 0)} y={y + height / 2}>
        {label}
      </text>
    </a>
  );
}
