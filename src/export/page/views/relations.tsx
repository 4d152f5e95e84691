import type { JSX } from "preact";
import { groupBy, sortedBy, unique } from "../../../platform/order.js";
import { docs, doubtsOn, t, type Arrow } from "../data.js";
import { isForbidden, reachOf } from "../graph/reach.js";
import { Block, ModuleLink, relationName, ShortList, Unreviewed } from "../parts.js";
import { DoubtMarks } from "./facts.js";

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
  const doubts = arrows.flatMap(({ stated: { from, type, to } }) =>
    doubtsOn({ path: docs.get(from)?.docPath ?? "", id: `${type}:${to}` }),
  );
  return (
    <>
      <span class="type">{unique(arrows.map(({ stated }) => relationName(stated.type))).join(", ")}</span>
      <DoubtMarks doubts={doubts} />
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
  const forbidden = own.filter((arrow) => !arrow.candidate && isForbidden(arrow));
  const proposed = own.filter(({ candidate }) => candidate);

  function side(end: "from" | "to", title: string, tone: string): JSX.Element {
    const steps = [...reachOf(id, arrows, end)];
    const far = steps.filter(([, count]) => count > 1);
    return (
      <Block class={`block tone-${tone}`} title={title} aside={<span class="count">{steps.length - far.length}</span>}>
        <Ends arrows={stated.filter((arrow) => arrow[end] !== id)} end={end} brief={brief} />
        {far.length > 0 && (
          <details>
            <summary class="soft small">{t.indirectly(far.length)}</summary>
            <ul class="pills">
              {far.map(([other]) => (
                <li key={other}>
                  <ModuleLink id={other} view={brief ? "map" : "module"} />
                </li>
              ))}
            </ul>
          </details>
        )}
      </Block>
    );
  }

  function bans(end: "from" | "to", title: string): JSX.Element | null {
    const banned = forbidden.filter((arrow) => arrow[end] !== id);
    return banned.length === 0 ? null : (
      <Block class="block forbidden" title={title}>
        <Ends arrows={banned} end={end} brief={brief} />
      </Block>
    );
  }

  return (
    <div class="relations">
      {docs.has(id) && [side("to", t.reaches, "out"), side("from", t.reachedBy, "in")]}
      {bans("to", t.forbidden)}
      {bans("from", t.forbiddenTo)}
      {proposed.length > 0 && (
        <Unreviewed title={t.relations}>
          <ShortList
            most={6}
            items={proposed.map(({ stated: { from, type, to } }) => (
              <li key={`${from} ${type} ${to}`}>
                {from} <span class="type">{relationName(type)}</span> {to}
              </li>
            ))}
          />
        </Unreviewed>
      )}
    </div>
  );
}
