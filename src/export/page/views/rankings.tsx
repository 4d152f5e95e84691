// Where a newcomer should look first.
import type { JSX } from "preact";
import { data, reviewedArrows, t } from "../data.js";
import { neighboursOf } from "../graph/reach.js";
import { Block, Meter, ModuleLink } from "../parts.js";

const RANKINGS = {
  mostUsed: data.pages.map(({ id }) => ({ id, value: neighboursOf(id, reviewedArrows, "from").length })),
  mostActive: data.context.modules.map(({ id, activity = 0 }) => ({ id, value: Math.round(activity) })),
};

export function Ranking(props: { of: keyof typeof RANKINGS; most: number; class?: string }): JSX.Element | null {
  const { of, most, class: kind } = props;
  const leaders = RANKINGS[of].filter(({ value }) => value > 0).sort((a, b) => b.value - a.value);
  const [first] = leaders;
  if (!first) return null;
  return (
    <Block title={t[of]} class={kind}>
      <ul class="bars">
        {leaders.slice(0, most).map(({ id, value }) => (
          <li key={id}>
            <ModuleLink id={id} view="map" />
            <Meter share={value / first.value} />
            <span class="count">{of === "mostActive" ? `${value}%` : value}</span>
          </li>
        ))}
      </ul>
    </Block>
  );
}
