import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { FORBIDDEN_RELATION } from "../../../context/model.js";
import { routeTask, type Route } from "../../../graph/route.js";
import { groupBy } from "../../../platform/order.js";
import { arrows as allArrows, boxes, data, t, type Arrow } from "../data.js";
import { Graph } from "../graph/graph.js";
import { isOutlined, rolesAround } from "../graph/scene.js";
import { Toggle } from "../parts.js";
import { MapGuide, Selection } from "./map-panel.js";
import { SearchResults } from "./search.js";

/** No relation's type can be this, since types hold no spaces. */
const PROPOSED = " proposed";

const filterOf = ({ candidate, stated }: Arrow): string => (candidate ? PROPOSED : stated.type);
const FILTERS = [...groupBy(allArrows, filterOf)].sort(([, a], [, b]) => b.length - a.length);

function rolesOnRoute({ modules, contextModules }: Route): Map<string, string> {
  const roles = new Map(modules.map(({ id }, at) => [id, at === 0 ? "best" : "out"]));
  for (const { id } of contextModules) if (!roles.has(id)) roles.set(id, "near");
  return roles;
}

export function MapView({ selected = "", task = "" }: { selected?: string; task?: string }): JSX.Element {
  const [hidden, setHidden] = useState<string[]>([]);
  const [everyArrow, setEveryArrow] = useState(false);
  const chosen = boxes.has(selected) ? selected : undefined;
  const arrows = useMemo(() => allArrows.filter((arrow) => !hidden.includes(filterOf(arrow))), [hidden]);
  const route = useMemo(() => (task.trim() ? routeTask(data.context, data.index, task) : undefined), [task]);
  const roles = useMemo(
    () => (route ? rolesOnRoute(route) : chosen ? rolesAround(chosen, arrows) : new Map<string, string>()),
    [route, chosen, arrows],
  );
  const toggle = (name: string): void =>
    setHidden(hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name]);

  return (
    <div class={`map ${route ? "searching" : ""}`}>
      <div class="map-main">
        <div class="toolbar" role="group" aria-label={t.filter}>
          {FILTERS.map(([name, { length }]) => (
            <Toggle key={name} class="chip row small" on={!hidden.includes(name)} onClick={() => toggle(name)}>
              <span class={`line ${name === PROPOSED ? "proposed" : name === FORBIDDEN_RELATION ? "forbidden" : ""}`} />
              {name === PROPOSED ? t.unreviewed : name} <span class="count">{length}</span>
            </Toggle>
          ))}
          {isOutlined && hidden.length === 0 && (
            <label class="switch row soft small">
              <input type="checkbox" checked={everyArrow} onChange={() => setEveryArrow(!everyArrow)} />
              {t.everyRelation}
            </label>
          )}
        </div>
        <Graph arrows={arrows} everyArrow={everyArrow || hidden.length > 0} selected={chosen} roles={roles} />
      </div>
      <div class="panel stack" key={chosen}>
        {route ? (
          <SearchResults route={route} />
        ) : chosen ? (
          <Selection id={chosen} arrows={arrows} />
        ) : (
          <MapGuide missing={selected !== ""} />
        )}
      </div>
    </div>
  );
}
