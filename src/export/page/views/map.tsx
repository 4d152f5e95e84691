import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { FORBIDDEN_RELATION } from "../../../context/model.js";
import { routeTask, type Route } from "../../../graph/route.js";
import { groupBy } from "../../../platform/order.js";
import { addressOf } from "../../address.js";
import {
  arrows as allArrows,
  boxes,
  candidatesByModule,
  data,
  docs,
  factsByModule,
  pages,
  proposed,
  t,
  type Arrow,
} from "../data.js";
import { Graph } from "../graph/graph.js";
import { isOutlined, rolesAround } from "../graph/scene.js";
import { useKept } from "../kept.js";
import { Block, Grade, Icon, ProposedLegend, Prose, relationName, Toggle } from "../parts.js";
import { Facts } from "./facts.js";
import { Doubts, FreshnessSummary, Ranking } from "./health.js";
import { Relations } from "./relations.js";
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
  const [hidden, setHidden] = useKept<string[]>("hidden relations", []);
  const [everyArrow, setEveryArrow] = useKept("every arrow", false);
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
              {name === PROPOSED ? t.unreviewed : relationName(name)} <span class="count">{length}</span>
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

function MapGuide({ missing }: { missing: boolean }): JSX.Element {
  return (
    <>
      <div class="title">
        <h1>{t.moduleCount(docs.size)}</h1>
        {proposed.size > 0 && <span class="badge proposed">{t.proposedCount(proposed.size)}</span>}
      </div>
      {missing && <p class="notice">{t.noSuchModule}</p>}
      <p class="soft">{t.mapHelp}</p>
      {isOutlined && <p class="soft">{t.outlineHelp}</p>}
      {allArrows.some(({ candidate }) => candidate) && <ProposedLegend />}
      {data.freshness && (
        <Block title={t.freshness}>
          <FreshnessSummary />
        </Block>
      )}
      <Ranking of="mostUsed" most={8} />
    </>
  );
}

function Selection({ id, arrows }: { id: string; arrows: Arrow[] }): JSX.Element {
  const page = pages.get(id);
  const paths = (docs.get(id) ?? proposed.get(id))?.paths ?? [];
  const waiting = candidatesByModule.get(id)?.length;
  return (
    <>
      <div class="title">
        <h1>{id}</h1>
        {page ? <Grade id={id} /> : <span class="badge proposed">{t.proposed}</span>}
        <a class="icon-button" href={addressOf("map")} aria-label={t.clear}>
          <Icon name="close" />
        </a>
      </div>
      <p class="paths">
        {paths[0]}
        {paths.length > 1 && ` +${paths.length - 1}`}
        {page && page.files > 0 && ` · ${t.files(page.files)}`}
      </p>
      {page ? <Prose body={page.purpose} /> : <p>{proposed.get(id)?.purpose}</p>}
      <p class="actions">
        {page && (
          <a class="button primary" href={addressOf("module", id)}>
            {t.openModule}
          </a>
        )}
        {waiting && (
          <a class="proposed-link" href={addressOf("inbox", id)}>
            {t.waiting(waiting)}
          </a>
        )}
      </p>
      <Doubts id={id} />
      <Relations id={id} arrows={arrows} brief />
      <Facts facts={factsByModule.get(id)} />
    </>
  );
}
