// Where a newcomer should look first.
import type { JSX } from "preact";
import { data, reviewedArrows, t } from "../data.js";
import { neighboursOf } from "../graph/reach.js";
import { Block, Meter, ModuleLink } from "../parts.js";

interface RankingStyle {
  most: number;
  class?: string;
}

interface RankingProps extends RankingStyle {
  title: string;
  values: { id: string; value: number }[];
  unit?: string;
}

const USERS = data.pages.map(({ id }) => ({ id, value: neighboursOf(id, reviewedArrows, "from").length }));
const ACTIVITY = data.context.modules.map(({ id, activity = 0 }) => ({ id, value: Math.round(activity) }));

function Ranking({ title, values, unit, most, class: kind }: RankingProps): JSX.Element | null {
  const leaders = values.filter(({ value }) => value > 0).sort((a, b) => b.value - a.value);
  const [first] = leaders;
  if (!first) return null;
  return (
    <Block title={title} class={kind}>
      <ul class="bars">
        {leaders.slice(0, most).map(({ id, value }) => (
          <li key={id}>
            <ModuleLink id={id} view="map" />
            <Meter share={value / first.value} />
            <span class="count">
              {value}
              {unit}
            </span>
          </li>
        ))}
      </ul>
    </Block>
  );
}

export function MostUsed(look: RankingStyle): JSX.Element {
  return <Ranking title={t.mostUsed} values={USERS} {...look} />;
}

export function MostActive(look: RankingStyle): JSX.Element {
  return <Ranking title={t.mostActive} values={ACTIVITY} unit="%" {...look} />;
}
