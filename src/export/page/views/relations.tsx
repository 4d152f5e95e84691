import type { JSX } from "preact";
import { groupBy, sortedBy, unique } from "../../../platform/order.js";
import { t, type Arrow } from "../data.js";
import { isForbidden, reachOf } from "../graph/reach.js";
import { Block, ModuleLink, ShortList, Unreviewed } from "../parts.js";

interface RelationsProps {
  id: string;
  arrows: Arrow[];
  /** Names alone, which select on the map. */
  brief?: boolean;
}

function Reasons({ arrows }: { arrows: Arrow[] }): JSX.Element {
  const lines = arrows.flatMap(({ stated: { why, impact, produces } }) => [
    why,
    produces && `${t.produces}: ${produces}`,
    impact && `${t.impact}: ${impact}`,
  ]);
  return (
    <>
      <span class="type">{unique(arrows.map(({ stated }) => stated.type)).join(", ")}</span>
      {unique(lines).map(
        (line) =>
          line && (
            <p key={line} class="soft small">
              {line}
            </p>
          ),
      )}
    </>
  );
}

function Ends({ arrows, end, brief }: Omit<RelationsProps, "id"> & { end: "from" | "to" }): JSX.Element {
  const items = sortedBy(
    groupBy(arrows, (arrow) => arrow[end]),
    ([id]) => id,
  ).map(([id, same]) => (
    <li key={id}>
      <ModuleLink id={id} view={brief ? "map" : "module"} />
      {!brief && <Reasons arrows={same} />}
    </li>
  ));
  return <ShortList items={items} most={brief ? 16 : 8} class={brief ? "pills" : "rows reasons"} />;
}

/** A module's relations both ways. Forbidden and proposed ones stand apart, and reach nothing. */
export function Relations({ id, arrows, brief }: RelationsProps): JSX.Element {
  const own = arrows.filter(({ from, to }) => from === id || to === id);
  const stated = own.filter((arrow) => !arrow.candidate && !isForbidden(arrow));
  const forbidden = own.filter((arrow) => !arrow.candidate && isForbidden(arrow) && arrow.from === id);
  const proposed = own.filter(({ candidate }) => candidate);

  function side(end: "from" | "to", title: string, tone: string): JSX.Element {
    const steps = [...reachOf(id, arrows, end).values()];
    const far = steps.filter((count) => count > 1).length;
    return (
      <Block class={`block tone-${tone}`} title={title} aside={<span class="count">{steps.length - far}</span>}>
        <Ends arrows={stated.filter((arrow) => arrow[end] !== id)} end={end} brief={brief} />
        {far > 0 && <p class="soft small">{t.indirectly(far)}</p>}
      </Block>
    );
  }

  return (
    <div class="relations">
      {side("to", t.reaches, "out")}
      {side("from", t.reachedBy, "in")}
      {forbidden.length > 0 && (
        <Block class="block forbidden" title={t.forbidden}>
          <Ends arrows={forbidden} end="to" brief={brief} />
        </Block>
      )}
      {proposed.length > 0 && (
        <Unreviewed title={t.relations}>
          <ShortList
            most={6}
            items={proposed.map(({ stated: { from, type, to } }) => (
              <li key={`${from} ${type} ${to}`}>
                {from} <span class="type">{type}</span> {to}
              </li>
            ))}
          />
        </Unreviewed>
      )}
    </div>
  );
}
